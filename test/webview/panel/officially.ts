import * as spine from "spine-core-4.2";
import { blockAtlas, blockRig } from "./block-rig";

/** Where the official AnimationState has the green block, once `play` has set it up and stepped it. */
export function officially(play: (state: spine.AnimationState, step: (seconds: number) => void) => void) {
	const loader = new spine.AtlasAttachmentLoader(new spine.TextureAtlas(blockAtlas()));
	const skeleton = new spine.Skeleton(new spine.SkeletonJson(loader).readSkeletonData(blockRig()));
	const state = new spine.AnimationState(new spine.AnimationStateData(skeleton.data));
	play(state, (seconds) => {
		state.update(seconds);
		skeleton.setToSetupPose();
		state.apply(skeleton);
	});
	skeleton.updateWorldTransform(spine.Physics.none);
	return { x: skeleton.findBone("cart")?.worldX ?? Number.NaN, y: skeleton.findBone("cart")?.worldY ?? Number.NaN };
}
