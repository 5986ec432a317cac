import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import { hasImage } from "./attachments";
import type { Attachment, Rig } from "./rig";
import { type Sequence, sequenceOf } from "./sequence";

/** The image that an attachment asks for. */
export interface ImageUse {
	/** The value that names it: `path`, else `name`, else the attachment itself, by its key. */
	readonly node: JsonNode;
	readonly path: string;
	/** One for each frame of a sequence. None when the sequence is unusable, which has its own problem. */
	readonly regions: readonly string[];
}

/** Nothing for an attachment that draws no image, or names it with something other than text. */
export function imageOf(attachment: Attachment): ImageUse | undefined {
	if (!hasImage(attachment)) return undefined;
	const named = attachment.node.member("path") ?? attachment.node.member("name");
	const path = named ? named.string : attachment.key;
	if (path === undefined) return undefined;
	const node = named ?? attachment.node;
	if ((attachment.node.member("sequence")?.kind ?? "null") === "null") return { node, path, regions: [path] };
	const sequence = sequenceOf(attachment);
	const regions = sequence
		? Array.from({ length: sequence.count }, (_, frame) => frameRegion(path, sequence, frame))
		: [];
	return { node, path, regions };
}

export function frameRegion(path: string, { start, digits }: Sequence, frame: number): string {
	return path + String(start + frame).padStart(digits, "0");
}

/** Every atlas region that the rig draws. */
export function regionNames(rig: Rig): ReadonlySet<string> {
	return regionsOf(rig.imageNaming, rig);
}

const regionsOf = memoised((_imageNaming: object, { skins }: Rig) => {
	const names = new Set<string>();
	for (const { attachmentList } of skins.all) {
		for (const attachment of attachmentList) for (const region of imageOf(attachment)?.regions ?? []) names.add(region);
	}
	return names;
});
