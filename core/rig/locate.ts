import { CONSTRAINT_KINDS } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { Subject, SubjectTimeline } from "../protocol/subject";
import { addressOf, attachmentAt, attachmentsInSlot, DEFAULT_SKIN } from "./attachments";
import { readDeformKey, verticesMovedBy } from "./deform";
import { linkOf } from "./links";
import { cornersAround, vertexNumberAt } from "./packed-number";
import { frameRegion, imageOf } from "./regions";
import type { Attachment, Rig, Skin } from "./rig";
import { frameAfter, readSequenceTimeline } from "./sequence";
import { bonesActivatedBy } from "./skin-bones";
import { ancestry, type Key, keyAround, labelOf, type Timeline, timelineAround } from "./timelines";
import { layoutOf } from "./vertices";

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

export function describeTimeline(timeline: Timeline): SubjectTimeline {
	const keyTimes = timeline.keys.map(({ time }) => (Number.isFinite(time) ? time : 0));
	return { pointer: timeline.node.pointer, kind: timeline.kind.name, label: labelOf(timeline), keyTimes };
}

type Details = Omit<Subject, "pointer">;

function inAnimation(rig: Rig, node: JsonNode): Details {
	const [, , group, owner, slot, attachmentKey] = ancestry(node);
	const timeline = timelineAround(rig, node);
	const key = timeline && keyAround(timeline, node);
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
	const address = addressOf(attachment);
	const about = { ...when, skin: address.skin, slot: address.slot, attachment: address, ...linksTo(rig, attachment) };
	if (!timeline || !key) return about;
	return {
		...about,
		...(timeline.kind.name === "deform" ? inDeformKey(rig, attachment, key, node) : inSequenceKey(rig, timeline, key)),
	};
}

function linksTo(rig: Rig, source: Attachment): Details {
	const linkedInSkins = (attachmentsInSlot(rig, source.slot).get(source.key) ?? []).flatMap((attachment) => {
		const link = linkOf(rig, attachment);
		return link?.source === source && link.inherits ? attachment.skin.name : [];
	});
	return linkedInSkins.length > 0 ? { linkedInSkins } : {};
}

function inDeformKey(rig: Rig, attachment: Attachment, key: Key, node: JsonNode): Details {
	const layout = layoutOf(rig, attachment);
	if (!layout) return {};
	return { movedVertices: verticesMovedBy(readDeformKey(key), layout), ...aboutNumber(rig, node) };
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
	const [, skin, list, slot, entry] = ancestry(node);
	if (list?.name === "bones") return { bone: rig.bones.get(node.string)?.name };
	if (list?.name !== "attachments" || !slot) return {};
	const attachment =
		entry && attachmentAt(rig, { skin: skin?.member("name")?.string ?? "", slot: slot.name, key: entry.name });
	if (!attachment) return { slot: slot.name };
	return { slot: slot.name, attachment: addressOf(attachment), ...aboutNumber(rig, node) };
}

/** The vertex that a packed number belongs to, with its bone, or with the rest of its triangle or edge. */
function aboutNumber(rig: Rig, node: JsonNode): Details {
	const number = vertexNumberAt(rig, node);
	if (!number) return {};
	const { vertex, role, bone } = number;
	if (role === "corner" || role === "end") {
		return {
			vertex: Math.floor(vertex),
			corners: cornersAround(node, role).flatMap((it) => (it === undefined ? [] : Math.floor(it))),
		};
	}
	return bone === undefined ? { vertex } : { vertex, bone: rig.bones.all[bone]?.name };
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
