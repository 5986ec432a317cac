import { memoised } from "../base/memoised";
import type { WorldTransform } from "../protocol/world-transform";
import { setupPoseOf, worldTransformOf } from "./bone-transform";
import type { Declarations } from "./declarations";
import { inheritsNormally } from "./inherit";
import type { Bone, Rig } from "./rig";

/**
 * Each bone's setup transform before constraints, by index. It is undefined for a bone that does not inherit normally,
 * and for those below it: such a bone's transform is no product of its parent's and its own. `Motion` poses them all.
 */
export function setupTransforms(rig: Rig): readonly (WorldTransform | undefined)[] {
	return transformsOf(rig.bones);
}

export function toWorld({ a, b, c, d, x, y }: WorldTransform, u: number, v: number): [number, number] {
	return [a * u + b * v + x, c * u + d * v + y];
}

const transformsOf = memoised((bones: Declarations<Bone>) => {
	const transforms: (WorldTransform | undefined)[] = [];
	for (const bone of bones.all) {
		const outer = bone.parent && transforms[bone.parent.index];
		const isKnown = (outer || !bone.parent) && inheritsNormally(bone);
		transforms.push(isKnown ? worldTransformOf(setupPoseOf(bone), outer) : undefined);
	}
	return transforms;
});
