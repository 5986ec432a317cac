import { groupBy } from "../../base/group-by";
import { orderOf } from "../../rig/constraint-order";
import { inheritsNormally } from "../../rig/inherit";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { lineOf } from "../bones/hierarchy";
import { someNames } from "../names";
import { flagIsSet, mixValues } from "./transform-mixes";

export function bonesOf(rig: Rig, { node }: Constraint): Bone[] {
	return (node.member("bones")?.items() ?? []).flatMap((item) => rig.bones.get(item.string) ?? []);
}

/** Whether a bone has a scale or a shear of its own, in the setup pose or in any animation. */
export function isEver(change: "scale" | "shear", rig: Rig, { name, node }: Bone): boolean {
	const neutral = change === "scale" ? 1 : 0;
	if (["X", "Y"].some((axis) => (node.member(change + axis)?.number ?? neutral) !== neutral)) return true;
	const timelines = rig.animations.all.flatMap((it) => it.node.member("bones")?.member(name)?.members() ?? []);
	return timelines.some((timeline) => timeline.name.startsWith(change));
}

/**
 * A bone that was placed in world space is posed again from its local values when a later constraint moves it or a bone
 * above it. The versions work those values out alike only for a bone that is neither distorted nor inheriting oddly.
 */
export function reposedBoneCaveats(rig: Rig): string[] {
	const movers = groupBy(
		rig.constraints.flatMap((it) => bonesOf(rig, it).map((bone) => ({ bone, order: orderOf(it) }))),
		({ bone }) => bone,
	);
	const reposed = rig.constraints.flatMap((constraint) => {
		const { kind } = constraint;
		if (kind !== "path" && (kind !== "transform" || flagIsSet(constraint, "local"))) return [];
		const own = orderOf(constraint);
		const isMovedLater = (bone: Bone): boolean => movers.get(bone)?.some(({ order }) => order > own) === true;
		const shears = kind === "transform" && mixValues(rig, constraint, "mixShearY").some((mix) => mix > 0);
		return bonesOf(rig, constraint).filter((bone) => {
			const line = lineOf(bone);
			const distorts = (it: Bone): boolean => isEver("scale", rig, it) || isEver("shear", rig, it);
			return line.some(isMovedLater) && (shears || !inheritsNormally(bone) || line.some(distorts));
		});
	});
	if (reposed.length === 0) return [];
	const names = someNames(reposed.map(({ name }) => name));
	return [
		`A bone that two constraints move in turn may be posed differently while it is sheared, mirrored or not inheriting normally. Look over ${names}.`,
	];
}
