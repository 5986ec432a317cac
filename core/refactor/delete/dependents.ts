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
	const newEnds = newClipEnds(rig, deleted);
	const clipsOnlyDeleted = ({ node, slot }: Attachment): boolean =>
		newEnds.get(rig.slots.get(node.member("end")?.string))?.name === slot;
	include(attachments, (it) => it.kind === "clipping" && clipsOnlyDeleted(it));
	const ancestors = keptAncestors(rig, deleted);
	const stranding = new Set(rig.bones.all.flatMap((it) => (deleted.has(it) && !ancestors[it.index] ? it.index : [])));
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

/** By the index of each deleted bone, the nearest bone above it that stays. That one takes over the weights. */
export function keptAncestors(rig: Rig, deleted: DeletedParts): (KeptAncestor | undefined)[] {
	const nearestKept = new Map<Bone | undefined, Bone | undefined>();
	return rig.bones.all.map((bone) => {
		const kept = deleted.has(bone) ? nearestKept.get(bone.parent) : bone;
		nearestKept.set(bone, kept);
		const transform = kept && kept !== bone ? transformWithin(rig, bone, kept) : undefined;
		return kept && transform && { bone: kept, transform };
	});
}

interface KeptAncestor {
	readonly bone: Bone;
	/** Of the deleted bone, in this one's space. */
	readonly transform: WorldTransform;
}

/** For each deleted slot, the last one before it that stays. A clip that ended on the one ends on the other. */
export function newClipEnds(rig: Rig, deleted: DeletedParts): ReadonlyMap<Slot | undefined, Slot> {
	const newEnds = new Map<Slot, Slot>();
	let lastKept: Slot | undefined;
	for (const slot of rig.slots.all) {
		if (!deleted.has(slot)) lastKept = slot;
		else if (lastKept) newEnds.set(slot, lastKept);
	}
	return newEnds;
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
