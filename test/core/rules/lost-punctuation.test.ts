import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMAT_VERSIONS } from "../../../core/protocol/version";
import { inProject } from "../../../scripts/project-root";
import { everything } from "../../fixtures/everything";
import { harmAfterLosing, LAYOUTS, punctuationIn } from "../../support/lost-punctuation";

const TWINS = `{
"skeleton": { "hash": "", "spine": "4.2.43" },
"bones": [
	{ "name": "root" },
	{ "name": "a", "parent": "root", "length": 50 },
	{ "name": "b", "parent": "root", "length": 50 }
],
"animations": {
	"nod": {
		"bones": {
			"a": { "rotate": [ { "value": 0, "curve": [ 0, 5, 1, 5 ] }, { "time": 1, "value": 0 } ] }
		}
	}
}
}`;

const RIGS = [
	...FORMAT_VERSIONS.map((version) => everything(version).text),
	readFileSync(inProject("examples/lantern-fox/lantern-fox.json"), "utf8"),
];

test.each(Object.keys(LAYOUTS))(
	"--fix loses nothing of a rig that lost one mark of punctuation: %s",
	(layout) => {
		const twins = LAYOUTS[layout](TWINS);
		expect(punctuationIn(twins).flatMap((at) => harmAfterLosing(twins, at) ?? [])).toEqual([]);

		for (const text of RIGS.map(LAYOUTS[layout])) {
			const marks = punctuationIn(text);
			const numRuns = Number(process.env.FUZZ_RUNS ?? 4);
			const picks = fc.sample(fc.noBias(fc.nat(marks.length - 1)), { seed: 1, numRuns });
			expect(picks.flatMap((pick) => harmAfterLosing(text, marks[pick]) ?? [])).toEqual([]);
		}
	},
	3_600_000,
);
