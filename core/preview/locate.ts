import { CONSTRAINT_KINDS } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { Subject } from "../protocol/subject";
import { addressOf, attachmentAt, attachmentsInSlot, DEFAULT_SKIN } from "../rig/attachments";
import { readDeform, verticesMovedBy } from "../rig/deform";
import { frameRegion, imageOf } from "../rig/regions";
import type { Attachment, Rig, Skin } from "../rig/rig";
import { frameAfter, readSequenceTimeline } from "../rig/sequence";
import { bonesActivatedBy } from "../rig/skin-bones";
import { ancestry, type Key, type Timeline, timelineAround } from "../rig/timelines";
import { firstSetupNumber, layoutOf, vertexOfDeformNumber, vertexOfSetupNumber } from "../rig/vertices";
import { describeTimeline } from "./timeline-rows";

/** What the text at `position` is about. */
export function locate(rig: Rig, position: number): Subject {
	const node = rig.json.nodeAt(position);
	const [section, entry] = ancestry(node);
	const { pointer } = node;
	if (!section || !entry) return { pointer };
	const name = entry.member("name")?.string;
	switch (section.name) {
		case "animations":
			return { pointer, animation: entry.name, ...inAnimation(rig, node) };
		case "skins":
			return { pointer, skin: name, ...inSkin(rig, node) };
		case "bones":
			return { pointer, ...aboutBone(rig, name) };
		case "slots":
			return { pointer, ...aboutSlot(rig, name, entry.member("attachment")?.string) };
		default:
			return { pointer, ...aboutBone(rig, node.string) };
	}
}

type Details = Omit<Subject, "pointer">;

function inAnimation(rig: Rig, node: JsonNode): Details {
	const [, , group, owner, slot, attachmentKey] = ancestry(node);
	const timeline = timelineAround(rig, node);
	const key = timeline?.keys.find((candidate) => candidate.node.contains(node));
	const when: Details = {
		...(timeline && { timeline: { ...describeTimeline(timeline), keyIndex: key?.index } }),
		...(key && Number.isFinite(key.time) && { time: key.time }),
	};
	if (group?.name === "bones") return { ...when, ...aboutBone(rig, owner?.name) };
	if (group?.name === "slots") return { ...when, ...aboutSlot(rig, owner?.name, key?.node.member("name")?.string) };
	if (group?.name !== "attachments" && group?.name !== "deform")
		return { ...when, ...aboutConstraint(rig, group?.name, owner?.name) };
	const attachment =
		owner && slot && attachmentKey && attachmentAt(rig, { skin: owner.name, slot: slot.name, key: attachmentKey.name });
	if (!attachment) return when;
	const about = { ...when, skin: attachment.skin.name, slot: attachment.slot, attachment: addressOf(attachment) };
	if (!timeline || !key) return about;
	return {
		...about,
		...(timeline.kind.name === "deform" ? inDeformKey(rig, timeline, key, node) : inSequenceKey(rig, timeline, key)),
	};
}

function inDeformKey(rig: Rig, timeline: Timeline, { index }: Key, node: JsonNode): Details {
	const { layout, keys } = readDeform(rig, timeline);
	const key = keys[index];
	if (!layout || !key) return {};
	const inRun = key.run?.is(node.parent) && typeof node.key === "number" ? node.key : undefined;
	const at = key.offset + (node.is(key.offsetNode) ? 0 : (inRun ?? Number.NaN));
	const fits = Number.isInteger(at) && at >= 0 && at < layout.deformLength;
	return { movedVertices: verticesMovedBy(key, layout), ...(fits && { vertex: vertexOfDeformNumber(layout, at) }) };
}

function inSequenceKey(rig: Rig, timeline: Timeline, { index }: Key): Details {
	const { attachment, sequence, keys } = readSequenceTimeline(rig, timeline);
	const key = keys[index];
	const path = attachment && imageOf(attachment)?.path;
	if (!sequence || !key || path === undefined) return {};
	const frame = frameAfter(key, 0, sequence.count);
	return { sequenceFrame: { index: frame, count: sequence.count, region: frameRegion(path, sequence, frame) } };
}

function inSkin(rig: Rig, node: JsonNode): Details {
	const [, skin, list, slot, entry, field, item] = ancestry(node);
	if (list?.name === "bones") return { bone: rig.bones.get(node.string)?.name };
	if (list?.name !== "attachments" || !slot) return {};
	const attachment =
		entry && attachmentAt(rig, { skin: skin?.member("name")?.string ?? "", slot: slot.name, key: entry.name });
	if (!attachment) return { slot: slot.name };
	const about = { slot: slot.name, attachment: addressOf(attachment) };
	return field && typeof item?.key === "number"
		? { ...about, ...inNumberArray(rig, attachment, field, item.key) }
		: about;
}

function inNumberArray(rig: Rig, attachment: Attachment, array: JsonNode, index: number): Details {
	const group = (size: number): number[] =>
		array
			.numbers(index + size)
			.slice(index - (index % size))
			.slice(0, size);
	if (array.name === "uvs") return { vertex: index >> 1 };
	if (array.name === "triangles") return { vertex: array.item(index)?.number, corners: group(3) };
	if (array.name === "edges")
		return { vertex: (array.item(index)?.number ?? 0) >> 1, corners: group(2).map((end) => end >> 1) };
	const layout = array.name === "vertices" ? layoutOf(rig, attachment) : undefined;
	if (!layout) return {};
	const vertex = vertexOfSetupNumber(layout, index);
	const afterCount = index - firstSetupNumber(layout, vertex) - 1;
	if (!layout.influencesBefore || afterCount < 0) return { vertex };
	return { vertex, bone: rig.bones.all[array.item(index - (afterCount % 4))?.number ?? -1]?.name };
}

function aboutBone(rig: Rig, name: string | undefined): Details {
	const bone = rig.bones.get(name);
	if (!bone) return {};
	return {
		bone: bone.name,
		...(bone.skinOnly && anyOf(rig.skins.all.filter((skin) => bonesActivatedBy(skin, rig).has(bone)))),
	};
}

function aboutSlot(rig: Rig, name: string | undefined, shownKey: string | undefined): Details {
	const slot = rig.slots.get(name);
	if (!slot) return {};
	const fillers = attachmentsInSlot(rig, slot.name).get(shownKey ?? "") ?? [];
	return { slot: slot.name, ...anyOf(fillers.map(({ skin }) => skin)) };
}

function aboutConstraint(rig: Rig, group: string | undefined, name: string | undefined): Details {
	const kind = CONSTRAINT_KINDS.find((known) => known === group);
	if (!kind || !rig.constraintsByKind[kind].get(name)?.skinOnly) return {};
	return anyOf(
		rig.skins.all.filter(({ node }) =>
			node
				.member(kind)
				?.items()
				.some((item) => item.string === name),
		),
	);
}

function anyOf(skins: readonly Skin[]): Details {
	const anyOfSkins = skins.map(({ name }) => name);
	return anyOfSkins.length === 0 || anyOfSkins.includes(DEFAULT_SKIN) ? {} : { anyOfSkins };
}
