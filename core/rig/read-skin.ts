import { ATTACHMENT } from "../format/table/attachments";
import { SKIN } from "../format/table/skeleton";
import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import { nearestName } from "../text/nearest-name";
import { type Declared, isReadable } from "./declarations";
import type { Attachment, Skin } from "./rig";

/** `keptNode` may give the node that an attachment had before an edit to another. */
export function readSkin(
	{ name, node }: Declared,
	version: FormatVersion,
	keptNode?: (entry: JsonNode) => JsonNode,
): Skin {
	const slots = node.member("attachments")?.members() ?? [];
	const complete =
		isReadable(node, "attachments", "object", SKIN, version) &&
		!node.members().some(isSlotOutsideAttachments) &&
		slots.every((slot) => slot.kind === "object" && !slot.damaged);
	const skin = new IndexedSkin(name, node, complete);
	for (const slot of slots) {
		for (const entry of slot.members()) {
			const variant = entry.kind === "object" ? ATTACHMENT.variantOf(entry) : undefined;
			const kind = ATTACHMENT.variants.has(variant ?? "") ? variant : undefined;
			skin.attachmentList.push({ node: keptNode?.(entry) ?? entry, kind, skin, slot: slot.name, key: entry.name });
		}
	}
	return skin;
}

/** Whether a member of a skin is a slot's attachments, written beside the skin's name. */
export function isSlotOutsideAttachments(member: JsonNode): boolean {
	if (member.kind !== "object" || member.parent?.member("attachments")) return false;
	return (
		SKIN.allFields.every(({ name }) => name !== member.name) && nearestName(member.name, ["attachments"]) === undefined
	);
}

/** Makes its index on first use: most of a rig with a thousand skins is never looked up by key. */
class IndexedSkin implements Skin {
	readonly attachmentList: Attachment[] = [];
	private index: Skin["attachments"] | undefined = undefined;

	constructor(
		readonly name: string,
		readonly node: JsonNode,
		readonly complete: boolean,
	) {}

	get attachments(): Skin["attachments"] {
		this.index ??= bySlotAndKey(this);
		return this.index;
	}
}

function bySlotAndKey({ node, attachmentList }: Skin): Skin["attachments"] {
	const slots = node.member("attachments")?.members() ?? [];
	const bySlot = new Map(slots.map(({ name }) => [name, new Map<string, Attachment>()]));
	for (const attachment of attachmentList) bySlot.get(attachment.slot)?.set(attachment.key, attachment);
	return bySlot;
}
