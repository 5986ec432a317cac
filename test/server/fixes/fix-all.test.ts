import fc from "fast-check";
import { expect, test } from "vitest";
import { applyEdits } from "../../../core/text/apply-edits";
import { composeEdits } from "../../../server/fixes/compose-edits";
import { fixAll } from "../../../server/fixes/fix-all";

const steps = fc.array(fc.tuple(fc.nat(4), fc.nat(4), fc.string({ maxLength: 4 })), { maxLength: 6 });

function editsIn(text, steps) {
	let end = 0;
	return steps.map(([gap, length, replacement]) => {
		const start = Math.min(end + gap, text.length);
		end = Math.min(start + length, text.length);
		return { start, end, text: replacement };
	});
}

test("two rounds of edits and their composition give the same text", () => {
	fc.assert(
		fc.property(steps, steps, (firstSteps, secondSteps) => {
			const original = "abcdefghijklmnopqrstuvwxyz";
			const first = editsIn(original, firstSteps);
			const between = applyEdits(original, first);
			const second = editsIn(between, secondSteps);
			const result = applyEdits(between, second);
			expect(applyEdits(original, composeEdits(first, second, result))).toBe(result);
		}),
		{ seed: 1, numRuns: 1000 },
	);
});

/** Safely turns each a into b and each b into c, and would turn x into y. */
function check(text) {
	return [...text.matchAll(/[abx]/g)].map(({ 0: letter, index }) => ({
		fix: { safe: letter !== "x", edits: [{ start: index, end: index + 1, text: { a: "b", b: "c", x: "y" }[letter] }] },
	}));
}

test("fixes that collide or uncover others settle, and touch nothing else", () => {
	expect(fixAll("aa-x-b", check)).toEqual({
		text: "cc-x-c",
		count: 5,
		edits: [
			{ start: 0, end: 2, text: "cc" },
			{ start: 5, end: 6, text: "c" },
		],
	});
});
