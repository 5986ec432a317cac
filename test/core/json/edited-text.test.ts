import { expect, test } from "vitest";
import { editedTexts } from "../../../core/json/edited-text";
import { JsonDocument } from "../../../core/json/json-document";

const twenty = new JsonDocument("[10,20,30]").root.item(1);
const edit = (start, end, text) => ({ start, end, text });

test.each([
	["none", [], "20"],
	["those inside it, in any order", [edit(5, 6, "b"), edit(4, 5, "a")], "ab"],
	["insertions at both of its ends", [edit(6, 6, ">"), edit(4, 4, "<")], "<20>"],
	["insertions at one place in their order", [edit(5, 5, "a"), edit(5, 5, "b")], "2ab0"],
	["none that only touches it", [edit(3, 4, "a"), edit(6, 7, "b")], "20"],
	["none that reaches over an end", [edit(3, 5, "a"), edit(5, 7, "b")], "20"],
])("of a text's edits, a value takes %s", (_, edits, expected) => {
	expect(editedTexts(edits)(twenty)).toBe(expected);
});
