import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";
import { smallRigWith } from "../../support/small-rig";

const typed = fc.constantFrom(...'{}[]",:-19x', "", "", "//", "\n", '"time": 9, ', '}, "new": {');
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 3, 400), typed), { minLength: 1, maxLength: 5 });
const rigs = fc.constantFrom(everything("4.3").text, smallRigWith({}), smallRigWith({ "/skeleton": {} }, "4.0"));

test("the analysis after any series of edits equals a fresh one", () => {
	fc.assert(
		fc.property(rigs, edits, fc.boolean(), (first, series, checksBetween) => {
			const document = new RigDocument(first);
			let text = first;
			checkRig(document);
			for (const [at, length, inserted] of series) {
				// Counted from the end, where the animations are.
				const start = text.length - (at % text.length);
				const edit = { start, end: Math.min(start + length, text.length), text: inserted };
				document.edit(edit);
				text = applyEdits(text, [edit]);
				if (checksBetween) checkRig(document);
			}
			const result = checkRig(document);
			expect(result).toEqual(checkRig(new RigDocument(text)));
			expect(result.problems.filter(({ code }) => code === "rule-failed")).toEqual([]);
		}),
		{ seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
	);
}, 3_600_000);

test("an edit in one animation leaves the rest of the rig as it was read", () => {
	const document = new RigDocument(smallRigWith({}));
	const before = document.rig;
	const start = before.animations.get("wave").node.start + 1;
	document.edit({ start, end: start, text: '"events": []' });
	expect(document.rig.skins).toBe(before.skins);
	expect(document.rig.animations.get("rest")).toBe(before.animations.get("rest"));
	expect(checkRig(document).problems).toMatchObject([{ code: "empty-timeline" }]);
});
