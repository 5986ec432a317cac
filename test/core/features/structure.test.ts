import { expect, test } from "vitest";
import { findFolds } from "../../../core/features/structure/folding";
import { MAX_OUTLINE_ITEMS, outline } from "../../../core/features/structure/outline";
import { selectionRanges } from "../../../core/features/structure/selection-ranges";
import { matcherFor, searchSymbols } from "../../../core/features/symbols/search-symbols";
import { KNIGHT, marked, pointAt } from "./marked-rig";

const drawn = (items) =>
	items.map(({ name, children }) => name + (children.length ? `(${drawn(children)})` : "")).join(" ");

test("the outline is in the rig's terms, with the bones as a tree", () => {
	expect(outline(marked(KNIGHT).rig).map((item) => drawn([item]))).toEqual([
		"skeleton",
		"bones(root(head))",
		"slots(head back)",
		"ik(aim)",
		"skins(default(attachments(head(head fire) back(cape))) gold(attachments(head(head) back(cape))))",
		"events(clang)",
		"animations(wave(slots(head(attachment)) bones(head(translate)) attachments(default(head(fire(sequence)) back(cape(deform))) gold(back(cape(deform)))) events))",
	]);
});

test("a huge outline gives up depth before it gives up an animation", () => {
	const animations = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`a${at}`, { bones: { b: {} } }]));
	const items = outline(marked(JSON.stringify({ animations })).rig);
	expect(items[0].children).toHaveLength(3000);
	expect(drawn(items).match(/\w+/g)).toHaveLength(MAX_OUTLINE_ITEMS);
});

test("folds leave the closing bracket in view, and the outermost are kept", () => {
	const { json } = marked('{\n"bones": [\n{\n"name": "a"\n},\n{ "name": "b",\n"x": 1 }\n]\n}').document;
	const lines = (limit?) => findFolds(json, limit).map(({ startLine, endLine }) => `${startLine}-${endLine}`);
	expect(lines()).toEqual(["0-7", "1-6", "2-3", "5-6"]);
	expect(lines(2)).toEqual(["0-7", "1-6"]);
});

test.each([
	["‸-10", ["-10", "1, 0, -10, 0.75", "2, 0, 10, 0, 0.25, 1, 0, -10, 0.75"]],
	["4, ‸-3", ["-3", "4, -3", "3, 4, 4, -3"]],
	["0.2, ‸1", ["1", "0.2, 1", "0.2, 1, 0.3, 6"]],
	['"ai‸m"', ["aim", '"aim"', '"name": "aim"']],
])("a selection grows from %s", (landmark, expected) => {
	const { rig, at, textOf } = pointAt(KNIGHT, landmark);
	const texts = selectionRanges(rig, at).map(textOf);
	expect(texts.slice(0, 3)).toEqual(expected);
	expect(texts.at(-1)).toBe(KNIGHT);
});

test("a search finds each kind of name by its letters", () => {
	expect(searchSymbols(marked(KNIGHT).rig, matcherFor("Hd"), 3).map(({ detail }) => detail)).toEqual([
		"bone",
		"slot",
		"attachment of default / head",
	]);
});
