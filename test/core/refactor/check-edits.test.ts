import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkEdits } from "../../../core/refactor/check-edits";
import { runAtOnce } from "../../../core/refactor/staged";
import { EMPTY_PLACEHOLDER, smallRigWith } from "../../support/small-rig";
import { attempt, edit } from "./judge";

const text = smallRigWith({
	"/animations/wave/bones/pole/rotate": [{ value: 5 }],
	"/animations/rest/bones/old/rotate": [{ value: 5 }],
});

function checked(written: string, replacement: string) {
	const start = text.lastIndexOf(written);
	const edits = [{ start, end: start + written.length, text: replacement }];
	return runAtOnce(checkEdits(new RigDocument(text).rig, { title: "", edits, sideEffects: [] }));
}

test("an error that was there before is no obstacle", () => {
	expect(checked('"pole"', '"tip"')).toMatchObject({ edits: [{ text: '"tip"' }], sideEffects: [] });
});

test.each([
	{ kind: "insertSlot", name: "new", bone: "root", before: null },
	{ kind: "retime", animation: "wave", scale: 2 },
	{ kind: "scaleStrength", animation: "wave", strength: 2 },
])("$kind carries over an attachment that no skin has, but stops at what a loader throws on", (intent) => {
	const unfilled = {
		"/slots/0/attachment": '"left-empty"',
		"/animations/wave/slots/cloth/attachment": [{ name: "gone" }],
	};
	const { json } = edit(smallRigWith(unfilled), intent);
	expect([json.slots[0].attachment, json.animations.wave.slots.cloth.attachment]).toEqual([
		"left-empty",
		[{ name: "gone" }],
	]);
	const broken = { "/slots/0/bone": '"gone"', "/animations/wave/attachments/default/cloth/gone/deform": [{}] };
	expect(attempt(smallRigWith(broken), intent).refusal).toMatch(/^Fix the problem.*"gone"/);
});

test("an empty placeholder may be repeated, with a note, and goes with the last skin", () => {
	const exported = smallRigWith(EMPTY_PLACEHOLDER);
	const { sideEffects } = edit(exported, {
		kind: "duplicate",
		part: { kind: "animation", name: "wave" },
		name: "again",
	});
	expect(sideEffects).toEqual([expect.stringContaining('No skin has an attachment "sword"')]);
	const withoutWinter = (rig) => edit(rig, { kind: "delete", part: { kind: "skin", name: "winter" } });
	expect(withoutWinter(exported).text).not.toContain("sword");
	expect(withoutWinter(exported).sideEffects).toContain('Slot "hand" shows nothing in the setup pose.');
	const withSpring = smallRigWith({ ...EMPTY_PLACEHOLDER, "/skins/2": { name: "spring" } });
	expect(withoutWinter(withSpring).text.match(/sword/g)).toHaveLength(2);
});

test("of several errors in an edit's way, the first in the text is named", () => {
	const keys = [{ time: 1 }, { time: 0.5 }, { time: 2, value: "x" }];
	const faulty = smallRigWith({ "/animations/wave/bones/pole/rotate": keys });
	expect(attempt(faulty, { kind: "retime", animation: "wave", scale: 2 }).refusal).toMatch(/^Fix.*key at 1 s/);
});

test("a new error refuses the edit, and is the one named among others of its rule", () => {
	expect(checked('"pole"', '"new"').refusal).toMatch(/^That would break the rig\..*"new"/);
});

test.each([
	["broken syntax in an animation", '"pole"', '"pole'],
	["a change to the setup that strands an animation", '"flag": {\n\t\t\t\t\t\t"type"', '"rag": { "type"'],
])("%s is refused", (_, written, replacement) => {
	expect(text).toContain(written);
	expect(checked(written, replacement).refusal).toMatch(/^That would break the rig/);
});
