import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Animation, Rig } from "../rig/rig";
import { type Found, findPlaces, type Search, setupSections } from "./find-places";

/**
 * Makes a search of a whole rig, which gives one result for each section of the setup and for each animation. Each is
 * worked out when it is first asked for, and again only once an edit has touched the setup, or that animation.
 */
export function cachedSearch<Result>(
	search: Search,
	gather: (found: Iterable<Found>, top: JsonNode, rig: Rig) => Result,
): (rig: Rig) => Generator<Result> {
	const resultIn = (top: JsonNode, rig: Rig): Result => gather(findPlaces(top, rig.version, search), top, rig);
	// The list of bones is new whenever anything but an animation changes.
	const inSetup = memoised((_bones: Rig["bones"], rig: Rig) => setupSections(rig).map((top) => resultIn(top, rig)));
	const inAnimation = memoised(({ node }: Animation, rig: Rig) => resultIn(node, rig));
	return function* (rig) {
		yield* inSetup(rig.bones, rig);
		for (const animation of rig.animations.all) yield inAnimation(animation, rig);
	};
}
