import { memoised } from "../base/memoised";
import type { WorldTransform } from "../protocol/world-transform";
import { type LocalPose, setupPoseOf, worldTransformOf } from "./bone-transform";
import type { Declarations } from "./declarations";
import type { Bone, Rig } from "./rig";

/** Each bone's transform before constraints. */
export type Pose = (bone: Bone) => WorldTransform;

export function setupPose(rig: Rig): Pose {
	const transforms = setupTransforms(rig);
	return ({ index }) => transforms[index] as WorldTransform;
}

/** The same by index, as weights name their bones. */
export function setupTransforms(rig: Rig): readonly WorldTransform[] {
	return transformsOf(rig.bones);
}

const transformsOf = memoised((bones: Declarations<Bone>) => {
	const transforms: WorldTransform[] = [];
	for (const bone of bones.all)
		transforms.push(worldTransformOf(setupPoseOf(bone), bone.parent && transforms[bone.parent.index]));
	return transforms;
});

/** It works out a bone when that is first asked for. */
export function poseFrom(localPoseOf: (bone: Bone) => LocalPose): Pose {
	const known = new Map<Bone, WorldTransform>();
	const place = (bone: Bone): WorldTransform => {
		const transform = worldTransformOf(localPoseOf(bone), bone.parent && known.get(bone.parent));
		known.set(bone, transform);
		return transform;
	};
	const placeFromRoot = (bone: Bone): WorldTransform => {
		// Not by recursion, since a chain may be longer than the stack is deep.
		const above: Bone[] = [];
		for (let next = bone.parent; next && !known.has(next); next = next.parent) above.push(next);
		for (const ancestor of above.reverse()) place(ancestor);
		return place(bone);
	};
	return (bone) => known.get(bone) ?? placeFromRoot(bone);
}

export function toWorld({ a, b, c, d, x, y }: WorldTransform, u: number, v: number): [number, number] {
	return [a * u + b * v + x, c * u + d * v + y];
}
