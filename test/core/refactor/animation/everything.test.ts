import { describe, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../../core/protocol/version";
import { everything } from "../judge";
import { chooser } from "../trials";
import * as trials from "./trials";

describe.each(FORMAT_VERSIONS)("the %s rig that uses everything", (version) => {
	const json = JSON.parse(everything(version));
	// Up to 4.2 the runtime keeps the first key's shear mix, which edits.test.ts covers.
	for (const key of version === "4.3" ? [] : json.animations.constraints.transform.follow) {
		key[version === "3.8" ? "shearMix" : "mixShearY"] = 0.8;
		if (Array.isArray(key.curve)) key.curve[21] = key.curve[23] = 0.8;
	}
	// An animation that a slider plays is part of every pose, and so of its own.
	const played = new Set(json.constraints?.map(({ animation }) => animation));
	// Events pose nothing, and edits.test.ts listens to them.
	const names = Object.keys(json.animations).filter((name) => !played.has(name) && name !== "events");
	// 4.0 to 4.2 differ little, and take turns.
	const share = trials.RUNS > 1 || !/4.[012]/.test(version) ? names : names.filter((_, at) => at % 3 === +version[2]);

	test.each(share)("poses as meant after each edit of %s", (animation) => {
		const choose = chooser(FORMAT_VERSIONS.indexOf(version) * 100 + names.indexOf(animation));
		const text = trials.withOnly(json, animation);
		for (let run = 0; run < trials.RUNS; run++)
			trials.tryEach(text, animation, choose, version === "4.3" ? undefined : names.indexOf(animation));
	});
});
