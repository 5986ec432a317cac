import type { JsonNode } from "../../json/json-node";
import type { WorldTransform } from "../../protocol/world-transform";
import { allAttachments, attachmentsInSlot } from "../../rig/attachments";
import type { Declared } from "../../rig/declarations";
import { linkOf } from "../../rig/links";
import type { Attachment, Bone, Constraint, Rig, Slot } from "../../rig/rig";
import { bonesActivatedBy } from "../../rig/skin-bones";
import { influencesOf } from "../../rig/vertices";
import { transformWithin } from "../bones/hierarchy";
import { weightedVertices } from "../bones/weights";
import type { Part } from "../part";

/** The parts that go in a delete. It never holds undefined, but takes it, so that any look-up can be tested. */
export type DeletedParts = ReadonlySet<Part | undefined>;

/** A part, and all that cannot exist or work without it. Each kind depends only on kinds that are settled before it. */
export function withDependents(rig: Rig, part: Part): DeletedParts {
	const deleted = new Set<Part | undefined>([part]);
	const include = <T extends Part>(parts: readonly T[], goes: (part: T) => boolean): void => {
		for (const it of parts) if (goes(it)) deleted.add(it);
	};
	const skin = rig.skins.all.find((it) => it === part);
	const otherSkins = rig.skins.all.filter((it) => it !== skin);
	const losesLastSkin = (bone: Bone): boolean =>
		skin !== undefined &&
		bone.skinOnly &&
		bonesActivatedBy(skin, rig).has(bone) &&
		!otherSkins.some((other) => bonesActivatedBy(other, rig).has(bone));
	include(rig.bones.all, (bone) => deleted.has(bone.parent) || losesLastSkin(bone));
	include(rig.slots.all, ({ bone }) => deleted.has(bone));

	const attachments = allAttachments(rig);
	include(attachments, (it) => deleted.has(it.skin) || deleted.has(rig.slots.get(it.slot)));
	include(attachments, (it) => it.kind === "clipping" && clipsOnlyDeleted(rig, it, deleted));
	const stranding = new Set(
		rig.bones.all.filter((it) => deleted.has(it) && !keptAncestor(rig, it, deleted)).map((it) => it.index),
	);
	for (const vertices of stranding.size > 0 ? weightedVertices(rig) : []) {
		if (influencesOf(vertices).some(({ bone }) => stranding.has(bone))) deleted.add(vertices.attachment);
	}
	include(attachments, (it) => deleted.has(linkOf(rig, it)?.source));

	include(rig.constraints, (constraint) => {
		const isListedBy = ({ node }: Declared): boolean => namesIn(node.member(constraint.kind)).includes(constraint.name);
		const losesSkin = constraint.skinOnly && skin !== undefined && isListedBy(skin) && !otherSkins.some(isListedBy);
		return losesSkin || cannotWork(rig, constraint, deleted);
	});
	return deleted;
}

/** The nearest bone above a deleted one that stays, with the deleted one's transform in it. It takes over the weights. */
export function keptAncestor(rig: Rig, bone: Bone, deleted: DeletedParts): KeptAncestor | undefined {
	let ancestor = bone.parent;
	while (ancestor && deleted.has(ancestor)) ancestor = ancestor.parent;
	const transform = ancestor && transformWithin(rig, bone, ancestor);
	return ancestor && transform && { bone: ancestor, transform };
}

interface KeptAncestor {
	readonly bone: Bone;
	readonly transform: WorldTransform;
}

/** The slot that a clipping attachment ends on once its own end is gone. */
export function lastSlotLeft(rig: Rig, end: Slot, deleted: DeletedParts): Slot | undefined {
	return rig.slots.all.slice(0, end.index).findLast((slot) => !deleted.has(slot));
}

function clipsOnlyDeleted(rig: Rig, { node, slot }: Attachment, deleted: DeletedParts): boolean {
	const end = rig.slots.get(node.member("end")?.string);
	return end !== undefined && deleted.has(end) && lastSlotLeft(rig, end, deleted)?.name === slot;
}

function cannotWork(rig: Rig, { kind, node }: Constraint, deleted: DeletedParts): boolean {
	const isDeletedBone = (name: string | undefined): boolean => deleted.has(rig.bones.get(name));
	const bones = namesIn(node.member("bones"));
	if (bones.some(isDeletedBone) && (kind === "ik" || bones.every(isDeletedBone))) return true;
	if (deleted.has(rig.animations.get(node.member("animation")?.string))) return true;
	if (kind !== "path") return ["target", "source", "bone"].some((field) => isDeletedBone(node.member(field)?.string));
	const slot = (node.member("slot") ?? node.member("target"))?.string ?? "";
	const paths = [...attachmentsInSlot(rig, slot).values()].flat().filter((it) => it.kind === "path");
	return deleted.has(rig.slots.get(slot)) || (paths.length > 0 && paths.every((path) => deleted.has(path)));
}

function namesIn(list: JsonNode | undefined): (string | undefined)[] {
	return list?.items().map((item) => item.string) ?? [];
}
