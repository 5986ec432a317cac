import { groupBy } from "../../base/group-by";
import { capitalised, quote } from "../../base/wording";
import { plainValue } from "../../json/plain-value";
import type { TextEdit } from "../../protocol/problem";
import { allAttachments, attachmentAt, describeAttachment } from "../../rig/attachments";
import { geometryOwner, linkOf } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { sequenceOf } from "../../rig/sequence";
import { attachmentAddressOf, type Timeline } from "../../rig/timelines";
import { type Changes, patchMembers } from "../patch-json";
import { timelinesUnder } from "../timelines-under";
import { type Put, putInAnimations, removalOf } from "./put-all";
import type { Loss } from "./step-down";

/**
 * Up to 4.2 a link's source is in its own slot, and steps it through the source's count of frames. So a link from
 * another slot becomes a mesh, and both that and a link with another count get a copy of the timelines that they played.
 */
export function detachLinks(rig: Rig, losses: Loss[]): TextEdit[] {
	const timelinesOf = timelinesByAttachment(rig);
	const puts: Put[] = [];
	const edits = allAttachments(rig).flatMap((attachment) => {
		const { source, inherits } = linkOf(rig, attachment) ?? {};
		if (!source) return [];
		const count = sequenceOf(attachment)?.count;
		const played = (inherits ? timelinesOf(source) : []).filter((it) => !isSequence(it) || count !== undefined);
		const isInOtherSlot = source.slot !== attachment.slot;
		const isDetached = isInOtherSlot || (played.some(isSequence) && sequenceOf(source)?.count !== count);
		// These did nothing, and would begin to.
		const ignored = (inherits ? timelinesOf(attachment) : []).filter((it) => isDetached || isSequence(it));
		const subject = `${capitalised(describeAttachment(attachment))} of skin ${quote(attachment.skin.name)}`;
		if (ignored.length > 0) losses.push({ message: `${subject} loses its own keys, which 4.3 ignores.` });
		for (const timeline of ignored) puts.push(removalOf(timeline));
		if (!isDetached) return [];
		for (const timeline of played) puts.push(copyFor(attachment, timeline));
		const outcome = isInOtherSlot ? "becomes a mesh of its own" : "no longer inherits its timelines";
		const reason = isInOtherSlot ? "is in another slot" : "has another count of frames";
		losses.push({ message: `${subject} ${outcome}, since its source ${reason}. It plays as before.` });
		return patchMembers(attachment.node, isInOtherSlot ? asMesh(rig, attachment) : { timelines: false });
	});
	return [...edits, ...putInAnimations(rig, puts)];
}

/** The deform and sequence timelines of each attachment, in every animation. */
export function timelinesByAttachment(rig: Rig): (attachment: Attachment) => readonly Timeline[] {
	const groups = groupBy(timelinesUnder(rig, "attachments"), (timeline) => {
		const address = attachmentAddressOf(timeline);
		return address && attachmentAt(rig, address);
	});
	return (attachment) => groups.get(attachment) ?? [];
}

/** The same timeline in the same animation, for another attachment. */
export function copyFor({ skin, slot, key }: Pick<Attachment, "skin" | "slot" | "key">, timeline: Timeline): Put {
	return { path: removalOf(timeline).path.toSpliced(2, 3, skin.name, slot, key), value: plainValue(timeline.node) };
}

function isSequence({ kind }: Timeline): boolean {
	return kind.name === "sequence";
}

function asMesh(rig: Rig, link: Attachment): Changes {
	const shape = geometryOwner(rig, link)?.node.members() ?? [];
	return {
		type: "mesh",
		...Object.fromEntries(["source", "slot", "skin", "timelines"].map((name) => [name, undefined])),
		...Object.fromEntries(shape.filter(({ name }) => SHAPE.includes(name)).map((it) => [it.name, plainValue(it)])),
	};
}

const SHAPE = ["uvs", "triangles", "vertices", "hull", "edges"];
