import { expect, test } from "vitest";
import configuration from "../../syntaxes/spine-json.language-configuration.json";
import { loadTokenizer } from "./tokenize";

const marked = await loadTokenizer("spine-json");
const KEY = "support.type.property-name";
const SECTION = "keyword.control.section";

test("tells keys, strings, numbers and constants apart", () => {
	const text = '{ "name": "a: 1", "say \\"x\\"" : [ -1.5, 3.0E-4, 0, true, null ] }';
	expect(marked(text, KEY)).toEqual(['"name"', '"say \\"x\\""']);
	expect(marked(text, "string.quoted").join("")).toBe('"a: 1"');
	expect(marked(text, "constant.numeric")).toEqual(["-1.5", "3.0E-4", "0"]);
	expect(marked(text, "constant.language")).toEqual(["true", "null"]);
	expect(marked(text, "invalid")).toEqual([]);
});

test.each([0, 2])("marks sections by their place, not by their name alone (indent %i)", (indent) => {
	const rig = {
		bones: [{ name: "slots" }],
		animations: { skins: { bones: { events: { rotate: [] } }, drawOrder: [] }, walk: { deform: {} } },
		skins: [{ bones: [], attachments: {} }],
	};
	const text = JSON.stringify(rig, null, indent);
	expect(marked(text, SECTION).join(" ")).toBe('"bones" "animations" "bones" "drawOrder" "deform" "skins"');
	expect(marked(text, "entity.name.function")).toEqual(['"skins"', '"walk"']);
});

test("finds the sections after an animations member that is no object", () => {
	expect(marked('{ "animations": null, "bones": [] }', SECTION)).toEqual(['"animations"', '"bones"']);
});

test("marks comments, but not slashes in a string", () => {
	const text = '{ "images": "a//b", // one\n/* two\n"x": 1 */ "y": 2 }';
	expect(marked(text, "comment").join("")).toBe('// one/* two"x": 1 */');
	expect(marked(text, KEY)).toEqual(['"images"', '"y"']);
});

test("marks what JSON does not allow", () => {
	expect(marked('[NaN, .5, 01, 1., "\\q", nullx]', "invalid")).toEqual(["NaN", ".5", "01", "1.", "\\q", "nullx"]);
});

test("recovers on the line after an unclosed string", () => {
	expect(marked('{ "name": "hip\n"x": 1 }', KEY)).toEqual(['"name"', '"x"']);
});

test("takes a whole number or a hyphenated name as one word", () => {
	const words = '"front-arm": [-1.5E-4,"2nd"]'.match(new RegExp(configuration.wordPattern, "g"));
	expect(words).toEqual(["front-arm", "-1.5E-4", "2nd"]);
});
