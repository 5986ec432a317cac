import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { LARGE_SECTION } from "../../../core/json/json-document";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";
import { smallRigWith } from "../../support/small-rig";

const typed = fc.constantFrom(...'{}[]",:-19x', "", "", "//", "\n", '"time": 9, ', '}, "new": {');
const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 3, 400), typed), { minLength: 1, maxLength: 5 });
/** White space makes an animation, and some of what is in it, long enough to be scanned and checked in parts. */
function withLongAnimation() {
	const padding = " ".repeat(LARGE_SECTION);
	const keys = '[ { "curve": [ 0.2, 0, 0.8, 1 ] }, { "time": 1, "note": 1 } ]';
	const bones = `{ "pole": { "rotate": ${keys}, "scalex": ${keys.replace("[", `[${padding}`)} }, "tp": { "rotate": [] }, "tip": 1 }`;
	const attachments = `{ "default": { "cloth": { "flag": { "deform": ${keys} }, "sail": { "deform": [ { "offset": 3, "vertices": [ 1, 2 ] } ] } } } }`;
	return smallRigWith({
		"/animations": `{ "wave": { "bones": ${bones}, "attachments": ${attachments}, "events": [] } }`,
	});
}

const rigs = fc.constantFrom(
	withLongAnimation(),
	withLongAnimation(),
	everything("4.3").text,
	smallRigWith({}),
	smallRigWith({ "/skeleton": {} }, "4.0"),
);

test("the analysis after any series of edits equals a fresh one", () => {
	fc.assert(
		fc.property(rigs, edits, fc.boolean(), (first, series, checksBetween) => {
			const document = new RigDocument(first);
			let text = first;
			checkRig(document);
			for (const [at, length, inserted] of series) {
				// Counted from the end, where the animations are, and past any padding.
				const padding = / {1000,}/.exec(text) ?? { index: 0, 0: "" };
				const fromEnd = text.length - (at % (padding.index > 0 ? 400 : text.length));
				const start = fromEnd < padding.index + padding[0].length ? fromEnd - padding[0].length : fromEnd;
				const edit = { start, end: Math.min(start + length, text.length), text: inserted };
				document.edit(edit);
				text = applyEdits(text, [edit]);
				if (checksBetween) checkRig(document);
			}
			const result = checkRig(document);
			expect(JSON.stringify(result)).toBe(JSON.stringify(checkRig(new RigDocument(text))));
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

test("an edit in a very long animation leaves its other parts as they were read", () => {
	const text = withLongAnimation();
	const document = new RigDocument(text);
	const before = document.rig.animations.get("wave").parts;
	const start = text.lastIndexOf('"note"');
	document.edit({ start, end: start + 6, text: '"offset"' });
	const after = document.rig.animations.get("wave").parts;
	expect(after.filter((part) => !before.includes(part)).map(({ node }) => node.name)).toEqual(["flag", "sail"]);
	expect(checkRig(document).problems.map(({ code }) => code)).toContain("deform-key-moves-nothing");
});
