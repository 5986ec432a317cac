import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";

import { SAIL_DEFORM } from "../../../core/rules/example-places";
import { RULE_GROUPS, RULES } from "../../../core/rules/registry";

import { inProject } from "../../../scripts/project-root";
import { EVERY_ENGINE } from "../../support/engines";
import { showing, smallRigWith } from "../../support/small-rig";
import { found, problemsIn } from "./problems";

// played.test.ts tries the examples that need a runtime.
const playedRules = RULE_GROUPS.get("Found by playing");

test.each(RULES.filter((rule) => rule.example.at !== undefined && !playedRules.includes(rule)))(
	"$code reports its bad example alone, and not its good one",
	(rule) => {
		const { at, bad, good, version } = rule.example;
		const shown = at.startsWith(SAIL_DEFORM) ? showing("sail") : {};
		expect(found({ ...shown, [at]: bad }, version).map((line) => line.split(" ")[1])).toEqual([rule.code]);
		expect(found({ ...shown, [at]: good }, version)).toEqual([]);
		expect(problemsIn(smallRigWith({ ...shown, [at]: good }, version), EVERY_ENGINE)).toEqual([]);
	},
);

test("no two rules share a code", () => {
	expect(new Set(RULES.map((rule) => rule.code)).size).toBe(RULES.length);
});

test.each([
	...FORMAT_VERSIONS.map((version) => `test/fixtures/everything/${version}.json`),
	"examples/lantern-fox/lantern-fox.json",
])("%s has no problem", (path) => {
	expect(problemsIn(readFileSync(inProject(path), "utf8"), EVERY_ENGINE)).toEqual([]);
});
