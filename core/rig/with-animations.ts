import { memoised } from "../base/memoised";
import { Declarations } from "./declarations";
import type { Animation, Rig } from "./rig";

export function withOnlyAnimations(rig: Rig, kept: readonly Animation[]): Rig {
	const animations = new Declarations<Animation>();
	for (const animation of kept) animations.add(animation);
	return { ...rig, animations };
}

/**
 * What the rules of an animation are given. Their findings outlive edits to the other animations, so they must not rest on
 * those. Nor may they hold them: each would hold its own findings, and those an older rig, back to the first edit.
 */
export function withoutAnimations(rig: Rig): Rig {
	return setupAlone(rig.bones, rig);
}

const setupAlone = memoised((_bones: Rig["bones"], rig: Rig) => withOnlyAnimations(rig, []));
