import type { AttachmentAddress } from "../protocol/subject";
import { addressOf, attachmentAt } from "../rig/attachments";
import { heirsOf } from "../rig/links";
import type { Rig } from "../rig/rig";
import { attachmentAddressOf, type Timeline } from "../rig/timelines";

/** The attachments that a deform timeline moves: its own, and the links that inherit from that. */
export function deformedBy(rig: Rig, timeline: Timeline): AttachmentAddress[] {
	const address = attachmentAddressOf(timeline);
	const keyed = address && attachmentAt(rig, address);
	return keyed ? [keyed, ...heirsOf(rig, keyed)].map(addressOf) : [];
}
