import type { JsonNode } from "../../json/json-node";
import type { WorldTransform } from "../../protocol/world-transform";
import { allAttachments, attachmentsInSlot } from "../../rig/attachments";
import type { Declared } from "../../rig/declarations";
import { influencesOf } from "../../rig/influences-of";
import { linkOf } from "../../rig/links";
import type { Attachment, Bone, Constraint, Rig, Slot } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { transformWithin } from "../bones/hierarchy";
import { weightedVertices } from "../bones/weights";

export type Part = Declared | Attachment;

/** The parts that go in a delete. It never holds undefined, but takes it, so that any look-up can be tested. */
export type Doomed = ReadonlySet<Part | undefined>;

/** A part, and all that cannot exist or work without it. Each kind depends only on kinds that are settled before it. */
export function doomedWith(rig: Rig, part: Part): Doomed {
	const doomed = new Set<Part | undefined>([part]);
	const doom = <T extends Part>(parts: readonly T[], goes: (part: T) => boolean): void => {
		for (const it of parts) if (goes(it)) doomed.add(it);
	};
	const skin = rig.skins.all.find((it) => it === part);
	const otherSkins = rig.skins.all.filter((it) => it !== skin);
	const losesLastSkin = (bone: Bone): boolean =>
		skin !== undefined &&
		bone.skinOnly &&
		bonesActivatedBy(skin, rig).has(bone) &&
		!otherSkins.some((other) => bonesActivatedBy(other, rig).has(bone));
	doom(rig.bones.all, (bone) => doomed.has(bone.parent) || losesLastSkin(bone));
	doom(rig.slots.all, ({ bone }) => doomed.has(bone));

	const attachments = allAttachments(rig);
	doom(attachments, (it) => doomed.has(it.skin) || doomed.has(rig.slots.get(it.slot)));
	doom(attachments, (it) => it.kind === "clipping" && clipsOnlyDoomed(rig, it, doomed));
	const stranding = new Set(
		rig.bones.all.filter((it) => doomed.has(it) && !heirOf(rig, it, doomed)).map((it) => it.index),
	);
	for (const vertices of stranding.size > 0 ? weightedVertices(rig) : []) {
		if (influencesOf(vertices).some(({ bone }) => stranding.has(bone))) doomed.add(vertices.attachment);
	}
	doom(attachments, (it) => doomed.has(linkOf(rig, it)?.source));

	doom(rig.constraints, (constraint) => {
		const isListedBy = ({ node }: Declared): boolean => namesIn(node.member(constraint.kind)).includes(constraint.name);
		const losesSkin = constraint.skinOnly && skin !== undefined && isListedBy(skin) && !otherSkins.some(isListedBy);
		return losesSkin || losesItsMeans(rig, constraint, doomed);
	});
	return doomed;
}

/** The nearest bone above a doomed one that stays, with the doomed one's transform in it. It takes over the weights. */
export function heirOf(rig: Rig, bone: Bone, doomed: Doomed): Heir | undefined {
	let heir = bone.parent;
	while (heir && doomed.has(heir)) heir = heir.parent;
	const transform = heir && transformWithin(rig, bone, heir);
	return heir && transform && { bone: heir, transform };
}

interface Heir {
	readonly bone: Bone;
	readonly transform: WorldTransform;
}

/** The slot that a clipping attachment ends on once its own end is gone. */
export function lastSlotLeft(rig: Rig, end: Slot, doomed: Doomed): Slot | undefined {
	return rig.slots.all.slice(0, end.index).findLast((slot) => !doomed.has(slot));
}

function clipsOnlyDoomed(rig: Rig, { node, slot }: Attachment, doomed: Doomed): boolean {
	const end = rig.slots.get(node.member("end")?.string);
	return end !== undefined && doomed.has(end) && lastSlotLeft(rig, end, doomed)?.name === slot;
}

function losesItsMeans(rig: Rig, { kind, node }: Constraint, doomed: Doomed): boolean {
	const isDoomedBone = (name: string | undefined): boolean => doomed.has(rig.bones.get(name));
	const bones = namesIn(node.member("bones"));
	if (bones.some(isDoomedBone) && (kind === "ik" || bones.every(isDoomedBone))) return true;
	if (doomed.has(rig.animations.get(node.member("animation")?.string))) return true;
	if (kind !== "path") return ["target", "source", "bone"].some((field) => isDoomedBone(node.member(field)?.string));
	const slot = (node.member("slot") ?? node.member("target"))?.string ?? "";
	const paths = [...attachmentsInSlot(rig, slot).values()].flat().filter((it) => it.kind === "path");
	return doomed.has(rig.slots.get(slot)) || (paths.length > 0 && paths.every((path) => doomed.has(path)));
}

function namesIn(list: JsonNode | undefined): (string | undefined)[] {
	return list?.items().map((item) => item.string) ?? [];
}
