import { expect, test } from "vitest";
import { insertChildren, removeChildren, reorderChildren, setMember } from "../../../core/json/edits";
import { JsonDocument } from "../../../core/json/json-document";
import { applyEdits } from "../../../core/text/apply-edits";

const edited = (text, change) => applyEdits(text, [change(new JsonDocument(text).root)].flat());

test.each([
	['{ "a": 1 }', '{ "a": 1, "z": 0 }'],
	['{"a":1}', '{"a":1,"z":0}'],
	['{\r\n\t"a": 1\r\n}', '{\r\n\t"a": 1,\r\n\t"z": 0\r\n}'],
	["{}", '{ "z": 0 }'],
	['{ "z" : 5 }', '{ "z" : 0 }'],
])("a member set in %j keeps the layout", (before, after) => {
	expect(edited(before, (root) => setMember(root, "z", "0"))).toBe(after);
});

test("a million blanks at the end of a line are no part of the layout", () => {
	const blanks = " ".repeat(1_000_000);
	expect(edited(`{${blanks}\n\t"a": 1\n}`, (root) => setMember(root, "z", "0")).replace(blanks, "")).toBe(
		'{\n\t"a": 1,\n\t"z": 0\n}',
	);
});

test("items go in before an index", () => {
	expect(edited("[ 1, 4 ]", (root) => insertChildren(root, ["2", "3"], 1))).toBe("[ 1, 2, 3, 4 ]");
});

test.each([
	[[0], "[ 2, 3 ]"],
	[[1, 2], "[ 1 ]"],
	[[0, 2], "[ 2 ]"],
	[[0, 1, 2], "[]"],
])("removing items %j leaves %s", (indices, after) => {
	expect(edited("[ 1, 2, 3 ]", (root) => removeChildren(indices.map((index) => root.item(index))))).toBe(after);
});

test("reordering moves the children and leaves the separators", () => {
	expect(edited("[ 1,\n22, 3 ]", (root) => reorderChildren(root.items(), root.items().reverse()))).toBe(
		"[ 3,\n22, 1 ]",
	);
});
