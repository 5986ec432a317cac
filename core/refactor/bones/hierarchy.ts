import type { WorldTransform } from "../../protocol/world-transform";
import { determinant } from "../../rig/bone-transform";
import type { Bone, Rig } from "../../rig/rig";
import { setupPose, toWorld } from "../../rig/setup-pose";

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

/** A bone's setup transform in the space of another, before constraints. Nothing when the other is scaled to nothing. */
export function transformWithin(rig: Rig, bone: Bone, other: Bone): WorldTransform | undefined {
	const pose = setupPose(rig);
	const [own, outer] = [pose(bone), pose(other)];
	const size = determinant(outer);
	if (Math.abs(size) < SMALLEST_SIZE) return undefined;
	const inverse = { a: outer.d / size, b: -outer.b / size, c: -outer.c / size, d: outer.a / size, x: 0, y: 0 };
	const [a, c] = toWorld(inverse, own.a, own.c);
	const [b, d] = toWorld(inverse, own.b, own.d);
	const [x, y] = toWorld(inverse, own.x - outer.x, own.y - outer.y);
	return { a, b, c, d, x, y };
}

const SMALLEST_SIZE = 1e-8;
