import { describe, expect, test } from "vitest";
import { isSkeleton } from "../../../core/sniff/is-skeleton";

const header = '"skeleton": { "hash": "x", "spine": "4.2.43" }';
const bones = '"bones": [{ "name": "root" }]';
const slots = '"slots": [{ "name": "a", "bone": "root" }]';
const animations = '"animations": { "a}": { "bones": { "root": { "rotate": [{ "value": 1 }] } } } }';

describe("a skeleton", () => {
	test.each([
		["as exported", `{${header}, ${bones}}`],
		["with only a header", `{${header}}`],
		["with its members sorted", `{${animations}, ${bones}, ${header}, ${slots}}`],
		["with no header", `{${bones}, ${slots}}`],
		["with nothing but bones", `{${bones}}`],
		["with a nonsense version", `{"skeleton": {"spine": "banana"}, ${bones}}`],
		["with a number for a version", `{"skeleton": {"spine": 4.2}, "extra": 1, ${bones}}`],
		["exported down", '{"skeleton": {"spine": "3.8-from-4.0.62"}}'],
		["from a later version", `{"skeleton": {"spine": "5.0.01"}, ${bones}, "future": []}`],
		["with a game's own members", `{"hitPoints": 3, ${bones}, ${slots}}`],
		["with a game's own skeleton member", `{"skeleton": "archer", ${bones}, ${slots}}`],
		["after a mark and comments", `\uFEFF// {[\n/* " */ {/* } */ ${header}}`],
		["cut off", '{"skeleton": {"hash": "x", "spi'],
		["with a bracket lost before the header", `{"animations": { "a": { }, ${bones}, ${header}}`],
		["with a bracket too many before the header", `{"animations": { } }, ${bones}, ${header}}`],
		["with its first bracket lost", `${header}, ${bones}}`],
		["with a quote lost", `{"animations": {"a: {}},\n${bones},\n${header}}`],
		["in a Markdown fence", ["```json", `{${header}}`, "```"].join("\n")],
		["in merge marks", `<<<<<<< HEAD\n{${header}}\n||||||| base\n{}\n=======\n{${header}}\n>>>>>>> theirs`],
		["in merge marks, with no header", `<<<<<<< HEAD:a.json\n{${bones}}\n=======\n{${bones}}\n>>>>>>> theirs:a.json`],
		["on the second side of a conflict", `<<<<<<< HEAD\n{}\n=======\n{${bones}, ${slots}}\n>>>>>>> theirs`],
		["after a log's line", `[12:00] Exporting\n{${header}}`],
		["in a script", `export default {${header}};`],
		["with its header cut off", `4.2.43" }, ${bones}, ${slots}}`],
		["with zeros over all but its animations", `${"\0".repeat(4096)}"x": 1 } ], ${animations}}`],
		["serialised twice", JSON.stringify(`{${header}}`)],
		["written as JavaScript", "{skeleton: {spine: '4.1.00'}, bones: [{name: 'root'}]}"],
	])("%s", (_, text) => expect(isSkeleton(text)).toBe(true));
});

describe("no skeleton", () => {
	test.each([
		["nothing", ""],
		["an empty object", "{}"],
		["a list", `[{${header}}]`],
		["a package", '{"name": "bones", "keywords": ["skeleton", "spine"]}'],
		["a monster", '{"skeleton": {"hitPoints": 20, "bones": 206}, "zombie": {}}'],
		["a humanoid's bone map", '{"skeleton": {"hips": "b0", "spine": "b1"}}'],
		["a humanoid's proportions", '{"skeleton": {"spine": 0.5, "neck": 0.1}}'],
		["a rig inside a level", `{"hero": {${header}, ${bones}}}`],
		["a rig inside a string", JSON.stringify({ text: `{${header}}` })],
		["a 3D model", '{"metadata": {}, "bones": [{"parent": -1, "name": "root"}], "animations": []}'],
		["an inventory", '{"bones": ["femur"], "slots": [1, 2], "skins": ["wolf"]}'],
		["a package in merge marks", '<<<<<<< HEAD\n{"name": "bones"}\n=======\n{"name": "skeleton"}\n>>>>>>> theirs'],
		["a broken 3D model", 'x {"metadata": {}, "bones": [{"name": "root"}], "slots": []}'],
		["a million brackets", `{"bones": ${"[".repeat(1e6)}`],
	])("%s", (_, text) => expect(isSkeleton(text)).toBe(false));
});
