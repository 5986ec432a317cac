import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import type { JsonNode } from "../../json/json-node";
import type { Bone, Constraint, Rig } from "../../rig/rig";
import { lineOf } from "../bones/hierarchy";

export function bonesOf(rig: Rig, { node }: Constraint): Bone[] {
	return (node.member("bones")?.items() ?? []).flatMap((item) => rig.bones.get(item.string) ?? []);
}

/** The constraints that have a bone among their `bones`. */
export function moversOf(rig: Rig, bone: Bone): readonly Constraint[] {
	return moversByBone(rig).get(bone) ?? [];
}

const moversByBone = memoised((rig: Rig) => {
	const moves = rig.constraints.flatMap((mover) => bonesOf(rig, mover).map((bone) => ({ bone, mover })));
	return new Map(
		Array.from(
			groupBy(moves, ({ bone }) => bone),
			([bone, own]) => [bone, own.map(({ mover }) => mover)],
		),
	);
});

/**
 * The bones that a constraint poses before a bone above them, of those that it moves, has passed its move down. Up to 4.2
 * it poses each at once, under the parent as that lies then. So does 4.3, unless it works in local space.
 */
export function bonesPosedTooSoon(rig: Rig, constraint: Constraint): Bone[] {
	const bones = bonesOf(rig, constraint);
	const turnOf = new Map(bones.map((bone, turn) => [bone, turn]));
	return bones.filter(
		({ parent }, turn) =>
			parent && (turnOf.get(parent) ?? turn) >= turn && lineOf(parent).some((above) => turnOf.has(above)),
	);
}

/** Whether a bone has a scale or a shear of its own, in the setup pose or in any animation. */
export function isEver(change: "scale" | "shear", rig: Rig, bone: Bone): boolean {
	const neutral = change === "scale" ? 1 : 0;
	if (["X", "Y"].some((axis) => (bone.node.member(change + axis)?.number ?? neutral) !== neutral)) return true;
	return timelinesOfBone(rig, bone).some(({ name }) => name.startsWith(change));
}

/** In every animation. */
export function timelinesOfBone(rig: Rig, { name }: Bone): JsonNode[] {
	return rig.animations.all.flatMap(({ node }) => node.member("bones")?.member(name)?.members() ?? []);
}
