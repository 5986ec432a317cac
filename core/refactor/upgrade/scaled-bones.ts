import { memoised } from "../../base/memoised";
import { mayResize } from "../../rig/constraint-turns";
import type { Bone, Rig } from "../../rig/rig";
import { settingsOf } from "../timelines-under";
import { bonesOf, isEver } from "./constrained-bones";
import { hasMode } from "./path-spacing";

/** By the setup pose, by a key, or by a constraint that fits its length. */
export function isEverScaled(rig: Rig, bone: Bone): boolean {
	return resizedBones(rig).has(bone) || isEver("scale", rig, bone);
}

const resizedBones = memoised((rig: Rig): ReadonlySet<Bone> => {
	const { ik, path } = rig.constraintsByKind;
	const resizing = [
		...ik.all.filter((it) => settingsOf(rig, it).some(mayResize)),
		...path.all.filter((it) => hasMode(it, "rotateMode", "chainscale")),
	];
	return new Set(resizing.flatMap((it) => bonesOf(rig, it)));
});
