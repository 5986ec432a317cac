import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../../core/text/apply-edits";
import { composeEdits } from "../../../core/text/compose-edits";

const pass = fc.array(fc.tuple(fc.nat(4), fc.nat(3), fc.string({ maxLength: 3 })), { maxLength: 6 });

function editsIn(text: string, steps) {
	let end = 0;
	return steps.map(([gap, length, inserted]) => {
		const start = Math.min(end + gap, text.length);
		end = Math.min(start + length, text.length);
		return { start, end, text: inserted };
	});
}

test("composed passes give the text that they gave one after another", () => {
	const property = fc.property(fc.string({ maxLength: 30 }), fc.array(pass, { maxLength: 4 }), (original, passes) => {
		let [text, composed] = [original, []];
		for (const steps of passes) {
			const edits = editsIn(text, steps);
			text = applyEdits(text, edits);
			composed = composeEdits(composed, edits, text);
		}
		expect(applyEdits(original, composed)).toBe(text);
	});
	fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("edits that do not touch stay apart", () => {
	const [first, second] = [[{ start: 0, end: 1, text: "AAA" }], [{ start: 5, end: 6, text: "" }]];
	expect(composeEdits(first, second, "AAAbce")).toEqual([first[0], { start: 3, end: 4, text: "" }]);
});
