import { groupBy } from "../base/group-by";
import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { AttachmentAddress } from "../protocol/subject";
import { TRAITS } from "../protocol/version";
import { allAttachments, attachmentAt, DEFAULT_SKIN } from "./attachments";
import type { Declarations } from "./declarations";
import type { Attachment, Rig, Skin } from "./rig";

/** What a linked mesh says about its source. */
export interface Link {
	/** The member that names the source's key. */
	readonly sourceNode: JsonNode;
	readonly address: AttachmentAddress;
	readonly source: Attachment | undefined;
	/** Whether the source's timelines play on it, in place of its own. */
	readonly inherits: boolean;
}

export function linkOf(rig: Rig, attachment: Attachment): Link | undefined {
	if (attachment.kind !== "linkedmesh") return undefined;
	const { node } = attachment;
	const [own, other] = TRAITS.linksAcrossSlots[rig.version] ? ["source", "parent"] : ["parent", "source"];
	const sourceNode = node.member(own) ?? node.member(other);
	if (sourceNode?.string === undefined) return undefined;
	const address = {
		skin: node.member("skin")?.string || DEFAULT_SKIN,
		slot: node.member("slot")?.string || attachment.slot,
		key: sourceNode.string,
	};
	const inherits = (node.member("timelines") ?? node.member("deform"))?.boolean !== false;
	return { sourceNode, address, source: attachmentAt(rig, address), inherits };
}

/** The linked meshes that play the timelines of `source`. */
export function heirsOf(rig: Rig, source: Attachment): readonly Attachment[] {
	return heirsBySource(rig.skins, rig).get(source) ?? [];
}

const heirsBySource = memoised((skins: Declarations<Skin>, rig: Rig) =>
	groupBy(allAttachments({ skins }), (attachment) => {
		const link = linkOf(rig, attachment);
		return link?.inherits ? link.source : undefined;
	}),
);

/** The attachment whose `vertices` this one has: itself, or the mesh at the end of its links. */
export function geometryOwner(rig: Rig, attachment: Attachment): Attachment | undefined {
	let owner: Attachment | undefined = attachment;
	for (let steps = 0; owner?.kind === "linkedmesh"; steps++) {
		owner = steps < LONGEST_CHAIN ? linkOf(rig, owner)?.source : undefined;
	}
	return owner;
}

/** The skins and keys that `geometryOwner` looks up on its way. */
export function namesLinkedFrom(rig: Rig, attachment: Attachment | undefined): string[] {
	const names: string[] = [];
	for (let link = attachment && linkOf(rig, attachment); link && names.length < 2 * LONGEST_CHAIN; ) {
		names.push(link.address.skin, link.address.key);
		link = link.source && linkOf(rig, link.source);
	}
	return names;
}

/** Exports never link to a link. The limit is what ends a cycle. */
const LONGEST_CHAIN = 16;
