import potpack from "potpack";
import { rounded } from "../base/numbers";
import { RigDocument } from "../document/rig-document";
import { formatDocument } from "../features/format-document";
import { ATTACHMENT } from "../format/table/attachments";
import type { JsonValue } from "../json/plain-value";
import type { FormatVersion } from "../protocol/version";
import { DEFAULT_SKIN } from "../rig/attachments";
import type { Sequence } from "../rig/sequence";
import { applyEdits } from "../text/apply-edits";
import { joinSequences, type NewRigImage, type Part } from "./join-sequences";

export type { NewRigImage };

export interface NewRigOptions {
	readonly version: FormatVersion;
	/** `skeleton.images`, for loose images. */
	readonly imageFolder?: string | undefined;
	/** Whether numbered frames become one attachment, in a version that has sequences. */
	readonly sequences: boolean;
}

/** The text of a rig with a bone and a slot for each image, side by side above the origin. Their names must differ. */
export function createRig(images: readonly NewRigImage[], { version, imageFolder, sequences }: NewRigOptions): string {
	const sorted = images.toSorted((one, other) => BY_NAME.compare(one.name, other.name));
	const hasSequences = ATTACHMENT.variants.get("region")?.fields[version].has("sequence");
	const joined: readonly Part[] = sequences && hasSequences ? joinSequences(sorted) : sorted;
	const names = new Set(joined.map(({ name }) => name));
	const unused = (name: string): string => (names.has(name) ? unused(`${name}_`) : name);
	// The JavaScript runtimes keep attachments in plain objects, which swallow this key.
	const parts = joined.map((part) =>
		part.name === "__proto__" ? { path: part.name, ...part, name: unused("proto") } : part,
	);
	const gap = Math.ceil(parts.reduce((most, { width, height }) => Math.max(most, width, height), 0) * GAP_SHARE);
	const boxes = parts.map((part) => ({ part, w: part.width + gap, h: part.height + gap, x: 0, y: 0 }));
	// It sorts the array that it is given.
	const packed = potpack([...boxes]);
	const [width, height] = [packed.w - gap, packed.h - gap];

	const root = unused("root");
	const bones = boxes.map(({ part, x, y }) => ({
		name: part.name,
		parent: root,
		x: x + (part.width - width) / 2,
		y: height - y - part.height / 2,
	}));
	const animations = parts.flatMap(({ name, sequence }) =>
		sequence ? [[name, animationOf(name, sequence)] as const] : [],
	);
	const rig = {
		skeleton: {
			hash: "",
			spine: `${version}.00`,
			x: -width / 2,
			y: 0,
			width,
			height,
			...(imageFolder && { images: imageFolder }),
		},
		bones: [{ name: root }, ...bones],
		slots: parts.map(({ name }) => ({ name, bone: name, attachment: name })),
		skins: [
			{
				name: DEFAULT_SKIN,
				attachments: Object.fromEntries(parts.map((part) => [part.name, { [part.name]: regionOf(part) }])),
			},
		],
		animations: Object.fromEntries(animations),
	};
	const text = `${JSON.stringify(rig)}\n`;
	return applyEdits(text, formatDocument(new RigDocument(text).json));
}

const BY_NAME = new Intl.Collator("en", { numeric: true });
/** Of the largest image's longer side. */
const GAP_SHARE = 0.05;
const FRAME_SECONDS = 0.1;

function regionOf({ width, height, path, sequence }: Part): JsonValue {
	const region = { ...(path !== undefined && { path }), width, height };
	if (!sequence) return region;
	const { count, start, digits } = sequence;
	return { ...region, sequence: { count, start, digits } };
}

/** Plays each frame once, so that all of them can be seen. */
function animationOf(name: string, { count }: Sequence): JsonValue {
	const sequence: JsonValue = [{ mode: "loop", delay: FRAME_SECONDS }, { time: rounded(count * FRAME_SECONDS) }];
	return { attachments: { [DEFAULT_SKIN]: { [name]: { [name]: { sequence } } } } };
}
