import { CONSTRAINT_KINDS } from "../format/types";
import type { Declarations, Declared } from "./declarations";
import { hasAudio } from "./events";
import { boneNamed, CLIPPED_SLOTS, type Premise, SLOT_ORDER, WEIGHTED_BONES } from "./premise";
import { type Bone, declarationsOf, type Rig, type Slot } from "./rig";
import { hasSkinBones } from "./skin-bones";

/** Those that may not be the same once a rig's lists have been read again. */
export function upsetPremises(before: Rig, after: Rig): Premise[] {
	const upset: Premise[] = KINDS.flatMap((kind) => {
		const [old, now] = [declarationsOf(before, kind), declarationsOf(after, kind)];
		const names = [...namesOnlyIn(old, now), ...namesOnlyIn(now, old)];
		return kind === "bone" ? names.map(boneNamed) : names;
	});
	for (const { name } of before.slots.all) {
		if (before.slots.get(name)?.hasDark && after.slots.get(name)?.hasDark === false) upset.push(name);
	}
	for (const { name, node } of before.events.all) {
		if (hasAudio(node) !== hasAudio(after.events.get(name)?.node)) upset.push(name);
	}
	for (const kind of ["physics", "slider"] as const) {
		const [old, now] = [before.constraintsByKind[kind], after.constraintsByKind[kind]];
		// One that an edit left alone keeps its node.
		for (const name of old.names()) if (!now.get(name)?.node.is(old.get(name)?.node)) upset.push(name);
	}
	if (!areAlike(before.slots, after.slots, haveOneName)) {
		upset.push(CLIPPED_SLOTS);
		if (!keepsSlotOrder(before, after)) upset.push(SLOT_ORDER);
	}
	if (!keepsWeightedBones(before, after)) upset.push(WEIGHTED_BONES);
	return upset;
}

const KINDS = ["bone", "slot", "event", ...CONSTRAINT_KINDS] as const;

function namesOnlyIn(one: Declarations<Declared>, other: Declarations<Declared>): string[] {
	return areAlike(one, other, haveOneName) ? [] : [...one.names()].filter((name) => !other.get(name));
}

/** A slot that loses its name upsets that name. */
function keepsSlotOrder({ slots: old }: Rig, { slots: now }: Rig): boolean {
	const stays = (name: string): boolean => [undefined, old.get(name)?.index].includes(now.get(name)?.index);
	return now.all.length >= old.all.length && [...old.names()].every(stays);
}

/** With no skin bone, any bone will do for a weight. */
function keepsWeightedBones(before: Rig, after: Rig): boolean {
	if (!hasSkinBones(before.bones) && !hasSkinBones(after.bones))
		return after.bones.all.length >= before.bones.all.length;
	const isSameBone = (old: Bone, now: Bone): boolean =>
		haveOneName(old, now) && old.skinOnly === now.skinOnly && old.parent?.index === now.parent?.index;
	const isSameSlot = (old: Slot, now: Slot): boolean => haveOneName(old, now) && old.bone?.index === now.bone?.index;
	return areAlike(before.bones, after.bones, isSameBone) && areAlike(before.slots, after.slots, isSameSlot);
}

function haveOneName(one: Declared, other: Declared): boolean {
	return one.name === other.name;
}

function areAlike<T extends Declared>(
	{ all: one }: Declarations<T>,
	{ all: other }: Declarations<T>,
	isSame: (one: T, other: T) => boolean,
): boolean {
	return one.length === other.length && one.every((it, index) => other[index] && isSame(it, other[index]));
}
