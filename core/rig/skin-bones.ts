import { memoised } from "../base/memoised";
import { perSetup } from "./per-setup";
import type { Bone, Rig, Skin } from "./rig";

export const hasSkinBones = memoised((bones: Rig["bones"]) => bones.all.some(({ skinOnly }) => skinOnly));

/** The bones that a skin turns on: those that it lists, and all above them. */
export const bonesActivatedBy = perSetup((skin: Skin, rig: Rig): ReadonlySet<Bone> => {
	const active = new Set<Bone>();
	for (const item of skin.node.member("bones")?.items() ?? []) {
		for (let bone = rig.bones.get(item.string); bone && !active.has(bone); bone = bone.parent) active.add(bone);
	}
	return active;
});
