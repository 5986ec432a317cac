import fc from "fast-check";
import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { withEditsInParts, withTrialInParts } from "../../../core/refactor/with-edits-in-animation";
import { timelinesOf } from "../../../core/rig/timelines";
import { smallRigWith } from "../../support/small-rig";

const keys = Array.from({ length: 1500 }, (_, frame) => ({ time: frame + 1, value: frame % 7 }));
const bones = Object.fromEntries(["root", "pole", "tip"].map((name) => [name, { rotate: keys }]));
const { rig } = new RigDocument(smallRigWith({ "/animations": { 'a: "long" one': { bones } } }));
const timelines = timelinesOf(rig, rig.animations.all[0]);

/** A changed number, a new key or a deleted one. A few places make it likely that two steps share some. */
const edit = fc.tuple(fc.nat(2), fc.constantFrom(0, 700, 1498), fc.nat(2), fc.constantFrom("5", "12.25"));

function editOf([timeline, index, how, value]) {
	const [{ node }, { node: next }] = timelines[timeline].keys.slice(index, index + 2);
	const { start, end } = node.member("value");
	if (how === 0) return { start, end, text: value };
	if (how === 1) return { start: node.start, end: node.start, text: `{ "value": ${value} }, ` };
	return { start: node.start, end: next.start, text: "" };
}

test("each step of a drag is read as it would be with no step before it", () => {
	const step = fc.uniqueArray(edit, {
		minLength: 1,
		maxLength: 4,
		selector: ([timeline, index]) => `${timeline} ${index}`,
	});
	const textsOf = ({ animations }) => animations.all[0].parts.map(({ node }) => node.text);
	fc.assert(
		fc.property(step, (changes) => {
			const edits = changes.map(editOf);
			expect(textsOf(withTrialInParts(rig, edits))).toEqual(textsOf(withEditsInParts(rig, edits)));
		}),
		{ seed: 1, numRuns: 200 },
	);
});
