import { describe, expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { everything } from "./judge";
import * as trials from "./trials";

describe.each(FORMAT_VERSIONS)("the %s rig that uses everything", (version) => {
	const text = everything(version);
	const json = JSON.parse(text);
	const seed = FORMAT_VERSIONS.indexOf(version);

	if (version !== "4.3") {
		test("poses the same in each later version", () => {
			// An eased shear mix has no counterpart, which upgrade.test.ts covers.
			const steady = structuredClone(json);
			for (const key of steady.animations.constraints.transform.follow) {
				key[version === "3.8" ? "shearMix" : "mixShearY"] = 0.7;
				if (Array.isArray(key.curve)) key.curve[21] = key.curve[23] = 0.7;
			}
			trials.tryUpgrades(JSON.stringify(steady));
		});
	}

	test("poses at k·t as it did at t, for each animation", () => {
		const choose = trials.chooser(seed);
		for (const animation of Object.keys(json.animations)) trials.tryRetime(text, choose, animation);
	});

	test("keeps its other vertices when a mesh gains or loses one", () => {
		const choose = trials.chooser(seed);
		for (const mesh of trials.meshesOf(json)) {
			trials.tryAddVertex(text, choose, mesh);
			expect(trials.tryRemoveVertex(text, choose, mesh)).toBe(true);
		}
	});

	test.each([
		["inserting a bone", trials.tryInsertBone],
		["moving a bone", trials.tryMoveBone],
		["inserting a slot", trials.tryInsertSlot],
		["moving a slot", trials.tryMoveSlot],
	])("poses as before after %s", (_, trial) => {
		const choose = trials.chooser(seed);
		for (let round = 0; round < 5; round++) trial(text, choose);
	});
});

test.each(["3.8", "4.3"])("what a delete leaves of the %s rig poses as before, whichever part it takes", (version) => {
	const text = everything(version);
	for (const part of trials.partsOf(JSON.parse(text)).flat()) trials.tryDelete(text, part);
});
