import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { inProject } from "../../../scripts/project-root";
import * as trials from "./trials";

describe.each(FORMAT_VERSIONS)("the %s rig that uses everything", (version) => {
	const text = readFileSync(inProject(`test/fixtures/everything/${version}.json`), "utf8");
	const json = JSON.parse(text);
	const seed = FORMAT_VERSIONS.indexOf(version);

	if (version !== "4.3") test("poses the same in each later version", () => trials.tryUpgrades(text));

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

	test.each(["tryInsertBone", "tryMoveBone", "tryInsertSlot", "tryMoveSlot"])("passes %s", (trial) => {
		const choose = trials.chooser(seed);
		for (let round = 0; round < 40; round++) trials[trial](text, choose);
	});

	test("poses what is left as before, whichever part is deleted", () => {
		for (const part of trials.partsOf(json).flat()) trials.tryDelete(text, part);
	});
});
