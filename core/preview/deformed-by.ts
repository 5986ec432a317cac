import { groupBy } from "../base/group-by";
import { memoised } from "../base/memoised";
import type { AttachmentAddress } from "../protocol/subject";
import { addressOf, allAttachments, attachmentAt } from "../rig/attachments";
import type { Declarations } from "../rig/declarations";
import { linkOf } from "../rig/links";
import type { Rig, Skin } from "../rig/rig";
import { attachmentAddressOf, type Timeline } from "../rig/timelines";

/** The attachments that a deform timeline moves: its own, and the links that inherit from that. */
export function deformedBy(rig: Rig, timeline: Timeline): AttachmentAddress[] {
	const address = attachmentAddressOf(timeline);
	const keyed = address && attachmentAt(rig, address);
	return keyed ? [keyed, ...(heirsBySource(rig.skins, rig).get(keyed) ?? [])].map(addressOf) : [];
}

const heirsBySource = memoised((skins: Declarations<Skin>, rig: Rig) =>
	groupBy(allAttachments({ skins }), (attachment) => {
		const link = linkOf(rig, attachment);
		return link?.inherits ? link.source : undefined;
	}),
);
