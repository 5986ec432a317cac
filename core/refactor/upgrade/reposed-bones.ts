import { orderOf } from "../../rig/constraint-order";
import { inheritsNormally } from "../../rig/inherit";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { lineOf } from "../bones/hierarchy";
import { someNames } from "../names";
import { bonesOf, bonesPosedTooSoon, isEver, moversOf, timelinesOfBone } from "./constrained-bones";
import { isEverScaled } from "./scaled-bones";
import { flagIsSet, mixValues } from "./transform-mixes";

/**
 * A bone that was placed in world space is posed again from its local values when a later constraint moves it or a bone
 * above it. The versions work those values out alike only for a bone that is not distorted, inherits normally, and was
 * placed after the bones above it.
 */
export function reposedBoneCaveats(rig: Rig): string[] {
	const distorts = (bone: Bone): boolean => isEverScaled(rig, bone) || isEver("shear", rig, bone);
	const inheritsOddly = (bone: Bone): boolean =>
		!inheritsNormally(bone) || timelinesOfBone(rig, bone).some(({ name }) => name === "inherit");
	const distortsItsBones = (transform: Constraint): boolean => {
		const values = (mix: string): number[] => mixValues(rig, transform, mix);
		const source = rig.bones.get(transform.node.member("target")?.string);
		const copiesScale = [...values("mixScaleX"), ...values("mixScaleY")].some(Boolean);
		return (
			values("mixShearY").some((mix) => mix > 0) ||
			(copiesScale && source !== undefined && lineOf(source).some(distorts))
		);
	};
	const reposed = rig.constraints.flatMap((constraint) => {
		const { kind } = constraint;
		if (kind !== "path" && (kind !== "transform" || flagIsSet(constraint, "local"))) return [];
		const own = orderOf(constraint);
		const isMovedLater = (bone: Bone): boolean => moversOf(rig, bone).some((it) => orderOf(it) > own);
		const movedAgain = bonesOf(rig, constraint).filter((bone) => lineOf(bone).some(isMovedLater));
		if (movedAgain.length === 0) return [];
		if (kind === "transform" && distortsItsBones(constraint)) return movedAgain;
		const early = new Set(bonesPosedTooSoon(rig, constraint));
		return movedAgain.filter((bone) => early.has(bone) || inheritsOddly(bone) || lineOf(bone).some(distorts));
	});
	if (reposed.length === 0) return [];
	const names = someNames(reposed.map(({ name }) => name));
	return [
		`A bone that two constraints move in turn may be posed differently, as when it is sheared, mirrored or not inheriting normally. Look over ${names}.`,
	];
}
