import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { bonesOf, isEver, moversOf } from "./constrained-bones";
import { flagIsSet, mixValues } from "./transform-mixes";

/** The first bone of a two-bone IK, if it can have a shear by the IK's turn. 4.2 takes that off, and 4.3 leaves it on. */
export function shearedFirstBone(rig: Rig, ik: Constraint): Bone | undefined {
	const [parent, child] = bonesOf(rig, ik);
	if (!parent || !child) return undefined;
	// One that is sheared in world space is among the `reposedBoneCaveats`.
	const shearsFirst = (it: Constraint): boolean =>
		it.kind === "transform" &&
		flagIsSet(it, "local") &&
		orderOf(it) < orderOf(ik) &&
		mixValues(rig, it, "mixShearY").some(Boolean);
	return moversOf(rig, parent).some(shearsFirst) || isEver("shear", rig, parent) ? parent : undefined;
}
