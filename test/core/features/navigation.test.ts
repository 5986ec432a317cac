import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { findDefinitions, findHighlights, findReferences, regionNamedAt } from "../../../core/features/navigation";
import { smallRigWith } from "../../support/small-rig";
import { KNIGHT, pointAt } from "./marked-rig";

function pointers(find, landmark) {
	const { rig, at, pointerOf } = pointAt(KNIGHT, landmark);
	return find(rig, at).map(pointerOf);
}

test("three kinds with one name are kept apart", () => {
	expect(pointers(findReferences, '"bone": "he‸ad"')).toEqual([
		"/bones/1/name",
		"/slots/0/bone",
		"/ik/0/bones/0",
		"/animations/wave/bones/head",
	]);
	expect(pointers(findReferences, '"he‸ad", "bone"')).toEqual([
		"/slots/0/name",
		"/skins/0/attachments/head",
		"/skins/1/attachments/head",
		"/animations/wave/slots/head",
		"/animations/wave/attachments/default/head",
	]);
	expect(pointers(findReferences, '"attachment": "he‸ad"')).toEqual([
		"/slots/0/attachment",
		"/skins/0/attachments/head/head",
		"/skins/1/attachments/head/head",
		"/animations/wave/slots/head/attachment/1/name",
	]);
});

test.each([
	['"target": "ro‸ot"', ["/bones/0/name"]],
	['"name": "cl‸ang"', ["/events/clang"]],
	['"attachment": "ca‸pe"', ["/skins/0/attachments/back/cape", "/skins/1/attachments/back/cape"]],
	['"parent": "ca‸pe"', ["/skins/0/attachments/back/cape"]],
	["0.25, ‸1", ["/bones/1/name"]],
	["[ ‸8 ]", ["/skins/0/attachments/back/cape/vertices/5"]],
	['"rotation": ‸90', []],
])("%s is defined at %s", (landmark, expected) => {
	expect(pointers(findDefinitions, landmark)).toEqual(expected);
});

test("a vertex's references are its numbers in each key that moves it", () => {
	const { rig, at, textOf } = pointAt(KNIGHT, "[ 0, ‸1, 2 ]");
	expect(findReferences(rig, at).map(textOf)).toEqual(["2, 0, 10, 0, 0.25, 1, 0, -10, 0.75", "3, 4, 4, -3", "8"]);
});

test("references follow an edit to an animation", () => {
	const { document, at } = pointAt(KNIGHT, '"cl‸ang": {}');
	expect(findReferences(document.rig, at)).toHaveLength(2);
	const start = KNIGHT.indexOf('{ "name": "clang" }');
	document.edit({ start, end: start, text: '{ "name": "clang" }, ' });
	const found = findReferences(document.rig, at).map(({ start, end }) => document.source.slice(start, end));
	expect(found).toEqual(["clang", "clang", "clang"]);
});

test.each([
	['"gold-‸head"', "gold-head"],
	['"he‸ad": { "width"', "head"],
	['"he‸ad": { "path"', undefined],
])("%s names the region %s", (landmark, region) => {
	const { rig, at } = pointAt(KNIGHT, landmark);
	expect(regionNamedAt(rig, at)).toBe(region);
});

test.each([
	[10, "/slots/0/attachment", 4996],
	[3000, "/animations/wave/slots/cloth/attachment/500/name", 5499],
	[5990, "/animations/wave/slots/cloth/attachment/1000/name", 5999],
])("of 6,000 keys with one name, key %i has the 5,000 highlights around it, and all references", (key, first, last) => {
	const timeline = "/animations/wave/slots/cloth/attachment";
	const keys = Array.from({ length: 6000 }, (_, time) => ({ time, name: "flag" }));
	const { rig, json } = new RigDocument(smallRigWith({ "/animations": { wave: {} }, [timeline]: keys }));
	const at = json.resolve(`${timeline}/${key}/name`).start + 1;
	const pointers = findHighlights(rig, at).map(({ start }) => json.nodeAt(start).pointer);
	expect([pointers.length, pointers[0], pointers.at(-1)]).toEqual([5000, first, `${timeline}/${last}/name`]);
	// The setup has the name three times.
	expect(findReferences(rig, at).length).toBe(6003);
});
