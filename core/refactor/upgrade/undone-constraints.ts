import { memoised } from "../../base/memoised";
import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { describePart } from "../part";
import { settingsOf } from "../timelines-under";
import { bonesOf, moversOf } from "./constrained-bones";

export interface UndoneConstraint {
	readonly constraint: Constraint;
	/** For people: the later constraint, and how that undoes it. */
	readonly cause: string;
}

/** When 3.8 poses a bone a second time, the bone loses what earlier constraints did to it. From 4.0 on it keeps that. */
export function undoneConstraints(rig: Rig): UndoneConstraint[] {
	return rig.constraints.flatMap((constraint) => {
		const cause = undoingOf(rig, constraint);
		return cause ? { constraint, cause } : [];
	});
}

function undoingOf(rig: Rig, constraint: Constraint): string | undefined {
	const bones = bonesOf(rig, constraint);
	const comesLater = (other: Constraint): boolean => orderOf(other) > orderOf(constraint);
	const above = bones.flatMap((bone) => lastMoversAbove(rig).get(bone) ?? []).find(comesLater);
	if (above) return `${describePart(above, above.kind)}, which moves a bone above its own`;
	const [idle] = bones.flatMap(
		(bone) => moversOf(rig, bone).find((it) => comesLater(it) && resets(rig, it, bone)) ?? [],
	);
	return idle && `${describePart(idle, idle.kind)}, while that has a mix of 0`;
}

/** By bone: the last constraint that moves a bone above it, and not itself. Even a mix of 0 has it posed again. */
const lastMoversAbove = memoised((rig: Rig) => {
	const last = new Map<Bone, Constraint | undefined>();
	for (const bone of rig.bones.all) {
		const above = bone.parent ? [last.get(bone.parent) ?? [], moversOf(rig, bone.parent)].flat() : [];
		const others = above.filter((it) => !moversOf(rig, bone).includes(it));
		last.set(bone, others.sort((a, b) => orderOf(a) - orderOf(b)).at(-1));
	}
	return last;
});

/** At a mix of 0, two-bone IK poses its second bone afresh. */
function resets(rig: Rig, constraint: Constraint, bone: Bone): boolean {
	if (constraint.kind !== "ik" || bonesOf(rig, constraint)[1] !== bone) return false;
	return settingsOf(rig, constraint).some((node) => node.numberOr("mix", 1) === 0);
}
