import { expect, test } from "vitest";
import palette from "../../../client/refactor/palette.json";
import { nextStep } from "../../../core/refactor/offers";
import { previewEdits } from "../../../core/refactor/refactor";
import { REFACTORINGS } from "../../../core/refactor/registry";
import { attempt, documentOf, everything } from "./judge";

const text = everything("4.2");
const { rig } = documentOf(text);
const retime = { kind: "retime", animation: "bones", scale: 2 };
const mesh = { skin: "default", slot: "cloth", key: "cloth" };

test.each([
	[null, 'An intent must be an object with a "kind".'],
	[{}, 'The intent needs the field "kind".'],
	[{ kind: "toString" }, /^The field "kind" must be "upgrade", .* or "\w+", but is "toString"\.$/],
	[{ kind: "delete" }, 'The intent needs the field "part".'],
	[{ kind: "delete", part: "arm" }, 'The field "part" must be an object, but is "arm".'],
	[{ kind: "delete", part: { kind: "limb", name: "arm" } }, /^The field "part.kind" must be "bone", .* "attachment",/],
	[{ kind: "delete", part: { kind: "attachment", name: "arm" } }, 'The intent needs the field "part.skin".'],
	[{ ...retime, scale: "2" }, 'The field "scale" must be a finite number, but is "2".'],
	[{ ...retime, animation: ["bones"] }, 'The field "animation" must be a string, but is an array.'],
	[{ ...retime, scale: "\u001b\u009b" }, 'The field "scale" must be a finite number, but is "\\u001b\\u009b".'],
	[{ kind: "addVertex", mesh, between: [0, 1.5] }, 'The field "between.1" must be a whole number, but is 1.5.'],
	[{ kind: "setCurve", key: "", curve: [0, 1] }, /^The field "curve" must be "linear", "stepped" or four/],
])("the malformed intent %j is refused: %s", (intent, reason) => {
	expect(attempt(text, intent).refusal).toMatch(reason);
	expect(previewEdits(rig, 1, { version: 1, intent })).toEqual([]);
});

test.each(REFACTORINGS)("every field of $kind is named when it is wrong", ({ kind, schema }) => {
	for (const field of Object.keys(schema.entries)) {
		expect(nextStep(rig, { kind, ask: [], [field]: () => {} }).refusal).toContain(`The field "${field}" must be`);
	}
});

test("an unknown field is ignored, and null stands for a field that is left out", () => {
	expect(attempt(text, { ...retime, from: null, to: null, note: 1 })).toEqual(attempt(text, retime));
	const move = { kind: "moveBone", bone: "lower" };
	expect(attempt(text, { ...move, parent: null }).edits).toEqual([]);
	expect(attempt(text, { ...move, before: null }).edits).not.toEqual([]);
});

test.each([
	[undefined, /must be an object/],
	[{ kind: "retime", ask: "scale" }, /"ask" must be an array/],
	[{ kind: "retime", ask: ["speed"] }, /"ask" names "speed"/],
	[{ kind: "dragBone" }, /no such edit/],
])("the malformed partial intent %j is refused", (partial, reason) => {
	expect(nextStep(rig, partial).refusal).toMatch(reason);
});

test.each(["Bone", "Slot", "Skin", "Attachment", "Animation", "Event", "Constraint"])(
	"Delete %s lists only parts of that kind, and leads to their edits",
	(noun) => {
		const { prompt, choices } = nextStep(rig, palette[`rigscope.delete${noun}`]).question;
		expect(prompt).toBe(`Which ${noun.toLowerCase()}?`);
		const kinds = noun === "Constraint" ? ["ik", "transform", "path", "physics"] : [noun.toLowerCase()];
		expect([...new Set(choices.map(({ sketch }) => sketch.part.kind))]).toEqual(kinds);
		expect(attempt(text, nextStep(rig, choices.at(-1).sketch).intent).edits.length).toBeGreaterThan(0);
	},
);

test("Delete Bone starts with the bone at the cursor, and Delete Slot does not", () => {
	const start = text.indexOf('"name": "lower"');
	const asked = (command) => nextStep(rig, palette[command], { start, end: start }).question;
	expect(asked("rigscope.deleteBone").choices.map(({ label }) => label)).toEqual([
		'Delete bone "lower"',
		"Delete a bone…",
	]);
	expect(asked("rigscope.deleteSlot").prompt).toBe("Which slot?");
});
