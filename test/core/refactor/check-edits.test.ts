import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { checkEdits } from "../../../core/refactor/check-edits";
import { runAtOnce } from "../../../core/refactor/staged";
import { smallRigWith } from "../../support/small-rig";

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
