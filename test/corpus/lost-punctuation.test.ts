import { readFileSync } from "node:fs";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { harmAfterLosing, LAYOUTS, punctuationIn } from "../support/lost-punctuation";
import { CORPUS } from "./posable-exports";

const exports = globSync("*/*/*.json", { cwd: CORPUS, absolute: true }).sort();

test.each(Object.keys(LAYOUTS))(
	"--fix loses nothing of an export that lost one mark of punctuation: %s",
	(layout) => {
		const property = fc.property(fc.constantFrom(...exports), fc.noBias(fc.nat()), (path, pick) => {
			const text = LAYOUTS[layout](readFileSync(path, "utf8"));
			const marks = punctuationIn(text);
			expect(harmAfterLosing(text, marks[pick % marks.length])).toBeUndefined();
		});
		fc.assert(property, { seed: layout.length, numRuns: Number(process.env.FUZZ_RUNS ?? 15), endOnFailure: true });
	},
	3_600_000,
);
