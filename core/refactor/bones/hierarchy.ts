import type { WorldTransform } from "../../protocol/world-transform";
import type { Bone, Rig } from "../../rig/rig";
import { setupTransforms, toWorld } from "../../rig/setup-pose";

/** The bone and all below it, in the order of the list. */
export function subtreeOf(rig: Rig, top: Bone): Set<Bone> {
	const subtree = new Set([top]);
	for (const bone of rig.bones.all) if (bone.parent && subtree.has(bone.parent)) subtree.add(bone);
	return subtree;
}

/** A bone and all those above it. */
export function lineOf(bone: Bone): Bone[] {
	const line: Bone[] = [];
	for (let above: Bone | undefined = bone; above; above = above.parent) line.push(above);
	return line;
}

/**
 * A bone's setup transform in the space of another, before constraints. Nothing when one of them does not inherit
 * normally, or when the other is scaled to nothing.
 */
export function transformWithin(rig: Rig, bone: Bone, other: Bone): WorldTransform | undefined {
	const transforms = setupTransforms(rig);
	const [own, outer] = [transforms[bone.index], transforms[other.index]];
	const size = outer ? outer.a * outer.d - outer.b * outer.c : 0;
	if (!own || !outer || Math.abs(size) < SMALLEST_SIZE) return undefined;
	const inverse = { a: outer.d / size, b: -outer.b / size, c: -outer.c / size, d: outer.a / size, x: 0, y: 0 };
	const [a, c] = toWorld(inverse, own.a, own.c);
	const [b, d] = toWorld(inverse, own.b, own.d);
	const [x, y] = toWorld(inverse, own.x - outer.x, own.y - outer.y);
	return { a, b, c, d, x, y };
}

const SMALLEST_SIZE = 1e-8;
