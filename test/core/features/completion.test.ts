import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { complete } from "../../../core/features/completion/complete";
import { withoutTabStops } from "../../../core/features/completion/snippets";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { KNIGHT, marked } from "./marked-rig";

const REGIONS = new Map([
	["plume", { width: 3, height: 5 }],
	["fire1", undefined],
]);

function completing(source) {
	const { rig, at, text } = marked(source);
	const found = complete(rig, at, REGIONS);
	const pick = (label) => {
		const { snippet } = found.suggestions.find((suggestion) => suggestion.label === label);
		const comma = found.missingComma;
		const commas = comma === undefined ? [] : [{ start: comma, end: comma, text: "," }];
		return applyEdits(text, [...commas, { start: found.start, end: found.end, text: withoutTabStops(snippet) }]);
	};
	return { labels: found?.suggestions.map(({ label }) => label) ?? [], pick };
}

const typing = (old, typed) => completing(KNIGHT.replace(old, typed));

test("fields are those of the version that the object lacks", () => {
	const bone = (version) => completing(`{ "skeleton": { "spine": "${version}" }, "bones": [ { "x": 1, ‸ } ] }`).labels;
	expect(bone("4.1")).toContain("transform");
	expect(bone("4.1")).not.toContain("inherit");
	expect(bone("4.2")).toContain("inherit");
	expect(bone("4.2")).not.toContain("x");
});

test.each([
	['{ "name": "root", ‸ }', '{ "name": "root", "scaleX": 1 }'],
	['{ "name": "root", "sc‸" }', '{ "name": "root", "scaleX": 1 }'],
	['{ "name": "root", sc‸ }', '{ "name": "root", "scaleX": 1 }'],
	['{ "name": "root", "sc‸ }', '{ "name": "root", "scaleX": 1 }'],
	['{ "sc‸"\n"name": "root" }', '{ "scaleX": 1,\n"name": "root" }'],
	['{ ‸\n"name": "root" }', '{ "scaleX": 1,\n"name": "root" }'],
	['{ "name": "root"\n"sc‸" }', '{ "name": "root",\n"scaleX": 1 }'],
	['{ "‸"name": "root" }', '{ "scaleX": 1,"name": "root" }'],
	['{"sc‸"name":"root"}', '{"scaleX": 1,"name":"root"}'],
	['{ "name": "root" // hip:\n"‸" }', '{ "name": "root", // hip:\n"scaleX": 1 }'],
	['{ "‸" /* hip */ "name": "root" }', '{ "scaleX": 1, /* hip */ "name": "root" }'],
	['{ "name": "root", "‸" // hip\n}', '{ "name": "root", "scaleX": 1 // hip\n}'],
	['{ "name": "root" ‸ }', '{ "name": "root", "scaleX": 1 }'],
	['{ "name": "root", "sc‸": 2 }', '{ "name": "root", "scaleX": 2 }'],
])("%s completes to %s", (typed, expected) => {
	expect(typing('{ "name": "root" }', typed).pick("scaleX")).toBe(KNIGHT.replace('{ "name": "root" }', expected));
});

test.each(["‸", '"‸"', '"ro‸', "ro‸", '"r‸ot"'])("a value typed as %s is completed", (typed) => {
	const { labels, pick } = typing('"target": "root"', `"target": ${typed}`);
	expect(labels).toEqual(["root", "head"]);
	expect(pick("root")).toBe(KNIGHT);
});

test("a text that ends at the cursor is completed", () => {
	const start = '{ "skeleton": { "spine": "4.2" }, "bones": [ { "name": "a" }';
	expect(completing(`${start}, { "parent": "‸`).labels).toEqual(["a"]);
	expect(completing(`${start}, ‸`).labels).toEqual(["new bone"]);
});

test.each([
	['"parent": "root"', '"parent": "‸"', ["root"]],
	['[ "head" ]', '[ "head", "‸" ]', ["root"]],
	['"attachment": "head"', '"attachment": "‸"', ["head", "fire"]],
	['{ "name": "fire" }', '{ "name": "‸" }', ["head", "fire"]],
	['"parent": "cape"', '"parent": "‸"', ["cape"]],
	['"bones": {', '"bones": { ‸', ["root"]],
	['"gold": {', '"gold": { ‸', []],
	['"fire": {\n\t\t\t\t\t\t"sequence": [', '"‸": { "sequence": [', ["fire"]],
	['{ "name": "clang" }', '{ "name": ‸ }', ["clang"]],
	['"gold-head"', '"‸"', ["plume", "fire1"]],
	['"sequence": { "count": 4 }', '"path": "‸", "sequence": { "count": 4 }', ["fire"]],
	['"timelines": false', '"timelines": ‸', ["true", "false"]],
	['"mesh"', '"‸"', ["region", "mesh", "linkedmesh", "boundingbox", "path", "point", "clipping"]],
	['"dark": "102030"', '"blend": "‸"', ["normal", "additive", "multiply", "screen"]],
	['"target": "root"', '"target": "root"‸', []],
	['"hull": 3', '"hull": 3‸', []],
])("in place of %s, %s offers %j", (old, typed, labels) => {
	expect(typing(old, typed).labels).toEqual(labels);
});

test.each([
	['"y": 6 }', '"y": 6 } ‸', "new translate key", '"y": 6 }, { "time": 0.5333, "x": 0, "y": 0 }'],
	['"translate": [', '‸ "translate": [', "rotate", '"rotate": [\n\t{ "time": 0, "value": 0 }\n], "translate"'],
	['"FF0000FF" }', '"FF0000FF" }, ‸', "new bone", '{ "name": "", "parent": "" }'],
	['"slots": [', '"slots": [ ‸', "new slot", '[ { "name": "", "bone": "" },'],
	['"head": { "width"', '‸ "head": { "width"', "plume", '"plume": { "width": 3, "height": 5 }, "head"'],
	['"head": { "width"', '‸ "head": { "width"', "new point", '"name": { "type": "point" }, "head"'],
])("after %s, %s takes the snippet %s", (old, typed, label, expected) => {
	const text = typing(old, typed).pick(label);
	expect(text).toContain(expected);
	expect(() => JSON.parse(text)).not.toThrow();
});

test.each(["3.8", "4.0", "4.2", "4.3"])("every %s timeline snippet has only that version's fields", (version) => {
	for (const group of ["bones", "slots"]) {
		const { labels, pick } = completing(
			`{ "skeleton": { "spine": "${version}" }, "animations": { "a": { "${group}": { "b": { ‸ } } } } }`,
		);
		expect(labels.length).toBeGreaterThan(2);
		const codes = labels.flatMap((label) => checkRig(new RigDocument(pick(label))).problems.map(({ code }) => code));
		expect(codes.filter((code) => /syntax|field|color$|value|type/.test(code))).toEqual([]);
	}
});

test("a name with snippet syntax in it is inserted as it is", () => {
	const name = JSON.stringify("$1 \\ }");
	const source = `{ "bones": [ { "name": ${name} }, { "parent": ‸ } ] }`;
	expect(completing(source).pick("$1 \\ }")).toBe(source.replace("‸", () => name));
});

test.each(["// the ‸ origin\n", '// the "‸\n', '/* "‸" */'])("nothing is offered in the comment %j", (comment) => {
	expect(typing('{ "name": "root" }', `{ "name": "root" ${comment} }`).labels).toEqual([]);
});
