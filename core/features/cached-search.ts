import { memoised } from "../base/memoised";
import { ANIMATION } from "../format/table/animation";
import type { Animation, Rig } from "../rig/rig";
import { type Found, findPlaces, type Search } from "./find-places";

/**
 * Makes a search of a whole rig, which gives one result for the setup and one for each animation. Each is worked out
 * when it is first asked for, and again only once an edit has touched that part.
 */
export function cachedSearch<Result>(
	search: Search,
	gather: (found: Iterable<Found>, rig: Rig) => Result,
): (rig: Rig) => Generator<Result> {
	const outsideAnimations: Search = {
		wants: search.wants,
		enters: (type) => !(type.kind === "map" && type.value === ANIMATION) && search.enters(type),
	};
	// The list of bones is new whenever anything but an animation changes.
	const inSetup = memoised((_bones: Rig["bones"], rig: Rig) =>
		gather(findPlaces(rig.json.root, rig.version, outsideAnimations), rig),
	);
	const inAnimation = memoised(({ node }: Animation, rig: Rig) => gather(findPlaces(node, rig.version, search), rig));
	return function* (rig) {
		yield inSetup(rig.bones, rig);
		for (const animation of rig.animations.all) yield inAnimation(animation, rig);
	};
}
