import { expect, test } from "vitest";
import { RigDocument } from "../../../core/document/rig-document";
import { complete } from "../../../core/features/completion/complete";
import { withoutTabStops } from "../../../core/features/completion/snippets";
import { checkRig } from "../../../core/rules/check-rig";
import { applyEdits } from "../../../core/text/apply-edits";
import { everything } from "../../fixtures/everything";
import { EVERY_ENGINE, engineFailuresIn } from "../../support/engines";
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
	return { labels: found?.suggestions.map(({ label }) => label) ?? [], pick, found };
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
	['"bones": {', '"bones": { "‸"', ["root"]],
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
			`{ "skeleton": { "hash": "", "spine": "${version}" }, "bones": [], "animations": { "a": { "${group}": { "b": { ‸ } } } } }`,
		);
		expect(labels.length).toBeGreaterThan(2);
		const codes = labels.flatMap((label) => checkRig(new RigDocument(pick(label))).problems.map(({ code }) => code));
		expect(codes.filter((code) => /syntax|field|color$|value|type/.test(code))).toEqual([]);
	}
});

test.each([
	['{ ‸ "bones": [] }', "skeleton"],
	['{ "skeleton": { "hash": "", "spine": "3.8" }, "bones": [], "skins": [ ‸ ] }', "new skin"],
])("in %s, the snippet %s has what every engine needs", (source, label) => {
	expect(engineFailuresIn(completing(source).pick(label))).toEqual([]);
});

test("a name with snippet syntax in it is inserted as it is", () => {
	const name = JSON.stringify("$1 \\ }");
	const source = `{ "bones": [ { "name": ${name} }, { "parent": ‸ } ] }`;
	expect(completing(source).pick("$1 \\ }")).toBe(source.replace("‸", () => name));
});

test.each(["// the ‸ origin\n", '// the "‸\n', '/* "‸" */'])("nothing is offered in the comment %j", (comment) => {
	expect(typing('{ "name": "root" }', `{ "name": "root" ${comment} }`).labels).toEqual([]);
});

const FIRST_KEY = '{ "mode": "loop", "delay": 0.1 },';

test("a new sequence key inherits its delay, or else has one of a frame", () => {
	const key = (typed) => typing(FIRST_KEY, typed).pick("new sequence key");
	expect(key(`${FIRST_KEY} ‸`)).toContain('{ "time": 0.0333, "mode": "hold", "index": 0 },');
	expect(key(`‸ ${FIRST_KEY}`)).toContain('{ "time": 0, "mode": "hold", "index": 0, "delay": 0.0333 },');
});

test("a mode in a snippet is a list to pick from", () => {
	expect(typing(FIRST_KEY, "‸").found.suggestions[0].snippet).toMatch(/"mode": "\$\{2\|hold,once,loop,[\w,]+\|\}"/);
});

test.each([
	['"mode": "loop"', '"mode": "lo‸"', "lo"],
	['"target": "root"', '"target": "‸"', ""],
])("in place of %s, a value in %s replaces only %j, which keeps a snippet going", (old, typed, replaced) => {
	const { start, end } = typing(old, typed).found;
	expect(marked(KNIGHT.replace(old, typed)).text.slice(start - 1, end + 1)).toBe(`"${replaced}"`);
});

test.each([
	["delay", '"sequence": [ { "delay": 0.25 }, { ‸ } ]', "0.25"],
	["mixY", '"transform": [ { "mixX": 0.5, ‸ } ]', "0.5"],
	["mixY", '"transform": [ { ‸ } ]', "1"],
	["int", '"animations": { "a": { "events": [ { "name": "e", ‸ } ] } }', "7"],
	["string", '"animations": { "a": { "events": [ { "name": "e", ‸ } ] } }', '"say \\"$1\\""'],
	["volume", '"animations": { "a": { "events": [ { "name": "e", ‸ } ] } }', "1"],
	["value", '"animations": { "a": { "physics": { "p": { "mass": [ { ‸ } ] } } } }', "3"],
	["dark", '"slots": [ { ‸ } ]', '"000000"'],
])("a new %s in %s starts as %s, which changes nothing", (field, section, value) => {
	const placed = section.replace(
		/^"sequence.*/,
		'"animations": { "a": { "attachments": { "s": { "s": { "k": { $& } } } } } }',
	);
	const source = `{ "skeleton": { "spine": "4.2" }, "physics": [ { "name": "p", "mass": 3 } ],
		"events": { "e": { "int": 7, "string": "say \\"$1\\"" } }, ${placed} }`;
	expect(completing(source).pick(field)).toBe(source.replace("‸", () => `"${field}": ${value}`));
});

test.each([
	['"attachments": { "default": { "head": { "head": { ‸ } } } }', []],
	['"attachments": { "default": { "head": { "fire": { ‸ } } } }', ["sequence"]],
	['"attachments": { "default": { "back": { "cape": { ‸ } } } }', ["deform"]],
	['"attachments": { "gold": { "back": { "cape": { ‸ } } } }', ["deform"]],
	['"slots": { "back": { ‸ } }', ["attachment", "rgba", "rgb", "alpha"]],
	['"slots": { "head": { ‸ } }', ["attachment", "rgba", "rgb", "alpha", "rgba2", "rgb2"]],
])("%s offers only the timelines that can play there: %j", (group, labels) => {
	expect(typing('"wave": {', `"new": { ${group} }, "wave": {`).labels).toEqual(labels);
});

test("a link that inherits is offered no deform keys of its own", () => {
	const source = KNIGHT.replace(', "timelines": false', "");
	expect(completing(source.replace('"wave": {', '"new": { "attachments": { "gold": { ‸ } } }, $&')).labels).toEqual([]);
});

test.each([
	["4.2", '"animations": { "a": { "‸" } }', "deform", "attachments"],
	["4.0", '"animations": { "a": { "‸" } }', "attachments", "deform"],
	["4.2", '"animations": { "a": { "slots": { "s": { "‸" } } } }', "color", "rgba"],
	["4.2", '"animations": { "a": { "bones": { "b": { "rotate": [ { "‸" } ] } } } }', "angle", "value"],
	["3.8", '"animations": { "a": { "bones": { "b": { "‸" } } } }', "translatex", "translate"],
	["4.1", '"bones": [ { "‸" } ]', "inherit", "transform"],
	["4.3", '"‸"', "ik", "constraints"],
	["4.3", '"constraints": [ { "type": "ik", "‸" } ]', "uniform", "scaleY"],
	["4.2", '"animations": { "a": { "‸"\n"attachments": {} } }', "deform", 'use "attachments" at line 2'],
])("in %s, %s leads from %s to %s", (version, section, typed, label) => {
	const { found } = completing(`{ "skeleton": { "spine": "${version}" }, ${section} }`);
	expect(found.suggestions.filter(({ foundBy }) => foundBy?.includes(typed)).map((it) => it.label)).toEqual([label]);
});

test.each(["3.8", "4.2", "4.3"])("in a %s rig, every new timeline and key is free of errors as it comes", (version) => {
	const json = JSON.parse(everything(version).text);
	const tried = new Set();
	const visit = (node) => {
		if (node.kind !== "object" && node.kind !== "array") return;
		const emptied = node.path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), "‸");
		const hole = node.kind === "object" ? "{‸}" : "[‸]";
		const { labels, pick } = completing(JSON.stringify({ ...json, ...emptied }).replace('"‸"', hole));
		for (const label of labels.filter((it) => !tried.has(it))) {
			const text = pick(label);
			// A name is left blank for the user, and so is the inside of a group.
			if (!/"time": 0\b(?![^}]*(""|\[\s*\]))/.test(text.slice(text.indexOf('"animations"')))) continue;
			tried.add(label);
			const errors = checkRig(new RigDocument(text), EVERY_ENGINE).problems.filter(
				({ severity, pointer }) => severity === "error" && pointer?.startsWith("/animations"),
			);
			expect(errors.map(({ message }) => `${label}: ${message}`)).toEqual([]);
		}
		for (const member of node.members()) visit(member);
	};
	for (const animation of new RigDocument(JSON.stringify(json)).rig.animations.all) visit(animation.node);
	expect(tried.size).toBeGreaterThan(12);
});
