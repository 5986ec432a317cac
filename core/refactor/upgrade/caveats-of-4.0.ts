import { quote } from "../../base/wording";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { sentenceOn } from "../part";
import { settingsOf } from "../timelines-under";
import { bonesOf, timelinesOfBone } from "./constrained-bones";
import { spacesAfterPoint } from "./path-spacing";
import { flagIsSet, mixValues } from "./transform-mixes";
import { undoneConstraints } from "./undone-constraints";

/** What the constraints of 4.0 solve otherwise than those of 3.8, however they are written. */
export function caveatsOf40(rig: Rig): string[] {
	const { ik, transform, path } = rig.constraintsByKind;
	const about = (constraint: Constraint, predicates: readonly string[]): string[] =>
		predicates.map((predicate) => sentenceOn(constraint, predicate));
	return [
		...undoneConstraints(rig).map(({ constraint, cause }) => sentenceOn(constraint, `was undone in 3.8 by ${cause}`)),
		...ik.all.flatMap((it) => about(it, stretching(rig, it))),
		...transform.all.flatMap((it) => about(it, mixing(rig, it))),
		...path.all.flatMap((it) => about(it, spacing(rig, it))),
	];
}

function stretching(rig: Rig, constraint: Constraint): string[] {
	const child = stretchedChild(rig, constraint);
	if (!child) return [];
	return [
		...(farthestY(rig, child) > 0
			? [`puts bone ${quote(child.name)} at a y of 0 from 4.0 on, while it may stretch`]
			: []),
		...(constraint.node.member("uniform")?.boolean ? ["stretches along y too from 4.0 on"] : []),
	];
}

/** How far the second bone of an IK constraint that may stretch can be from a y of 0, in the setup or at a key. */
export function offAxisIn(rig: Rig, constraint: Constraint): number {
	const child = stretchedChild(rig, constraint);
	return child ? farthestY(rig, child) : 0;
}

function farthestY(rig: Rig, bone: Bone): number {
	const setup = bone.node.numberOr("y", 0);
	const moves = timelinesOfBone(rig, bone).flatMap((it) => (it.name === "translate" ? it.items() : []));
	return moves.reduce((most, key) => Math.max(most, Math.abs(setup + key.numberOr("y", 0))), Math.abs(setup));
}

function stretchedChild(rig: Rig, constraint: Constraint): Bone | undefined {
	const [, child] = bonesOf(rig, constraint);
	return child && settingsOf(rig, constraint).some((it) => it.member("stretch")?.boolean) ? child : undefined;
}

function mixing(rig: Rig, constraint: Constraint): string[] {
	if (!flagIsSet(constraint, "local"))
		return mixValues(rig, constraint, "scaleMix").some((mix) => mix < 0) ? ["ignored a scale mix below 0 in 3.8"] : [];
	const copiesShear = !flagIsSet(constraint, "relative") && mixValues(rig, constraint, "shearMix").some(Boolean);
	return copiesShear ? ["copied no local shear in 3.8"] : [];
}

function spacing(rig: Rig, constraint: Constraint): string[] {
	return spacesAfterPoint(rig, constraint) ? ["left no space in 3.8 after a bone that has no length"] : [];
}
