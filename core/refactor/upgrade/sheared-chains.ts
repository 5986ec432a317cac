import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import { orderOf } from "../../rig/constraint-order";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { bonesOf, isEver } from "./constrained-bones";
import { flagIsSet, mixValues } from "./transform-mixes";

/** The first bone of a two-bone IK, if it can have a shear by the IK's turn. 4.2 takes that off, and 4.3 leaves it on. */
export function shearedFirstBone(rig: Rig, ik: Constraint): Bone | undefined {
	const [parent, child] = bonesOf(rig, ik);
	if (!parent || !child) return undefined;
	const isShearedFirst = localShears(rig)
		.get(parent)
		?.some(({ order }) => order < orderOf(ik));
	return isShearedFirst || isEver("shear", rig, parent) ? parent : undefined;
}

/** By bone. One that is sheared in world space is among the `reposedBoneCaveats`. */
const localShears = memoised((rig: Rig) => {
	const shearing = rig.constraintsByKind.transform.all.filter(
		(it) => flagIsSet(it, "local") && mixValues(rig, it, "mixShearY").some(Boolean),
	);
	return groupBy(
		shearing.flatMap((it) => bonesOf(rig, it).map((bone) => ({ bone, order: orderOf(it) }))),
		({ bone }) => bone,
	);
});
