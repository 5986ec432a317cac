import type { JsonNode } from "../json/json-node";
import { TRAITS } from "../protocol/version";
import { DEFAULT_SKIN } from "./attachments";
import type { Rig } from "./rig";
import { ancestry } from "./timelines";

/** Where an attachment's key is looked up. */
export interface AttachmentScope {
	readonly slot: string;
	/** Undefined for a slot's setup attachment and its keys, which any skin may fill. */
	readonly skin: string | undefined;
}

/** The scope of a node at which the format expects an attachment's key, be it the node's name or its value. */
export function attachmentScope(rig: Rig, node: JsonNode, part: "name" | "value"): AttachmentScope | undefined {
	const [section, second, , fourth, fifth] = ancestry(node);
	if (section?.name === "slots") return scopeOf(second?.member("name")?.string, undefined);
	if (section?.name === "animations")
		return part === "name" ? scopeOf(fifth?.name, fourth?.name) : scopeOf(fourth?.name, undefined);
	if (part === "name") return scopeOf(fourth?.name, second?.member("name")?.string ?? "");
	const otherSlot = TRAITS.linksAcrossSlots[rig.version] ? fifth?.member("slot")?.string : undefined;
	return scopeOf(otherSlot || fourth?.name, fifth?.member("skin")?.string || DEFAULT_SKIN);
}

function scopeOf(slot: string | undefined, skin: string | undefined): AttachmentScope | undefined {
	return slot === undefined ? undefined : { slot, skin };
}
