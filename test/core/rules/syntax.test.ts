import { describe, expect, test } from "vitest";
import { POLE_TIMELINES } from "../../../core/rules/example-places";
import { fixAll } from "../../../core/rules/fix-all";
import { applyEdits } from "../../../core/text/apply-edits";
import { smallRigWith } from "../../support/small-rig";
import { problemsIn } from "./problems";

const RIG = smallRigWith({ "/skeleton/images": '"C:\\\\it\'s \\"art\\""', "/slots/1/attachment": "null" });
const MINIFIED = JSON.stringify(JSON.parse(RIG));
const FLAG = "/skins/0/attachments/cloth/flag";
const afterFix = (text) => fixAll(text, problemsIn).text;

function onlyProblem(text) {
	const problems = problemsIn(text);
	expect(problems.map(({ message }) => message)).toHaveLength(1);
	return problems[0];
}

describe("a habit is one problem", () => {
	const inApostrophes = (json) => `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;

	test.each([
		["names without quotes", RIG.replace(/"(\w+)":/g, "$1:")],
		["minified names without quotes", MINIFIED.replace(/"(\w+)":/g, "$1:")],
		["single quotes", RIG.replace(/"(?:[^"\\]|\\.)*"/g, inApostrophes)],
		["curly quotes", RIG.replace(/"(\w+)"(?=[:,])/g, "\u201c$1\u201d")],
		["Python's True and None", RIG.replace("true", "True").replace("null", "None")],
		["numbers as C writes them", RIG.replace(/0\.5/g, ".5f")],
		["trailing commas", RIG.replace(/(?<=\S)\n\t*[\]}]/g, ",$&")],
	])("%s, which --fix repairs everywhere", (_, text) => {
		expect(onlyProblem(text)).toMatchObject({ message: expect.stringMatching(/Likewise in \d+ more place/) });
		expect(JSON.parse(afterFix(text))).toEqual(JSON.parse(RIG));
	});

	test.each([
		["comments", RIG.replaceAll("{\n", "{ // note\n")],
		["missing commas", RIG.replace(/,\n/g, "\n")],
		["text without quotes", RIG.replace(/: "([a-z\d.]+)"/g, ": $1")],
		["a log's line and a fence", `[12:00] Writing "flag.json":\n\`\`\`json\n${RIG}\n\`\`\`\n`],
		["a script around it", `export const rig = ${MINIFIED};`],
	])("%s, which only a quick fix repairs", (_, text) => {
		expect(JSON.parse(applyEdits(text, onlyProblem(text).fixes[0].edits))).toEqual(JSON.parse(RIG));
		expect(afterFix(text)).toBe(text);
	});

	test("a run of NaNs", () => {
		const text = smallRigWith({ [`${FLAG}/vertices`]: "[0, NaN, NaN, -Infinity, NaN, 1, NaN, 2]" });
		expect(onlyProblem(text)).toMatchObject({
			message: '"NaN" is not a JSON value; JSON has only finite numbers. Likewise in 4 more places.',
			pointer: `${FLAG}/vertices/1`,
			fixes: [],
		});
	});

	test("decimal commas", () => {
		const text = RIG.replace('"length": 60', '"length": 60,5').replace('"y": 90', '"y": -90,05');
		const { bones } = JSON.parse(applyEdits(text, onlyProblem(text).fixes[0].edits));
		expect([bones[1].length, bones[3].y, afterFix(text)]).toEqual([60.5, -90.05, text]);
	});

	test("but a few slips are shown one by one", () => {
		expect(
			problemsIn(RIG.replace(/"root",/g, '"root"').replace('"root"\n\t\t\t"length', '"root","length')),
		).toHaveLength(3);
	});
});

test.each([
	["45-3.99", "it is no number, and text needs double quotes"],
	["0a0b0c", "a colour needs double quotes"],
	["left", "text needs double quotes"],
])("the advice on %s is that %s", (word, advice) => {
	expect(onlyProblem(smallRigWith({ "/bones/0/x": word })).message).toBe(`"${word}" is not a JSON value; ${advice}.`);
});

test.each([
	["/slots/0/color", "0000007f", '"0000007f"'],
	["/slots/0/color", "1234567f", '"1234567f"'],
	["/slots/0/color", "00000012", '"00000012"'],
	["/slots/0/color", '"ff00"', '"ffff0000"'],
	["/slots/0/attachment", "none", '"none"'],
	["/bones/0/x", "007", "7"],
	["/bones/0/x", '"007"', "7"],
	[`${FLAG}/uvs`, "[1,05]", "[1.05]"],
	[`${FLAG}/uvs`, "[[0,1,0],[1,1,0]]", "[0,1,0,1,1,0]"],
])("at %s, --fix leaves %s, and a quick fix offers %s", (pointer, written, guess) => {
	const text = smallRigWith({ [pointer]: written });
	expect(afterFix(text)).toBe(text);
	expect(applyEdits(text, problemsIn(text)[0].fixes[0].edits)).toBe(smallRigWith({ [pointer]: guess }));
});

test("a region with a parent is not taken for a linked mesh by --fix", () => {
	const text = smallRigWith({ "/skins/0/attachments/fx/spark/parent": '"pole"' });
	expect(afterFix(text)).toBe(text);
});

describe("while the structure is in doubt", () => {
	const bones = (second) => `{ "skeleton": { "hash": "", "spine": "4.2.43" }, "bones": [
	{ "name": "root", "X": 1 },
	{ "name": "a", "parent": "root", "length": 50 },
	${second}
] }`;

	test("a lost brace is found where it was lost, and no member is called a repeat", () => {
		const text = bones(' "name": "b", "parent": "root", "length": 50 }');
		const problems = problemsIn(text);
		expect(problems.map(({ message }) => message.slice(0, 20))).toEqual([
			"A bone has no field ",
			'Expected "{" before ',
		]);
		expect(problems.map(({ fixes }) => fixes[0].safe)).toEqual([false, false]);
	});

	test("no fix is safe, even when another checker reports the syntax", () => {
		const problems = problemsIn(bones('{ "name": "b, "parent": "root" }'), { syntax: false });
		expect(problems).toMatchObject([{ code: "unknown-field", fixes: [{ safe: false }] }]);
	});

	test("which a comment or a stray word does not put it in", () => {
		const text = bones('{ "name": "b", /* left */ "parent": "root", "x": NaN, "color": 0000007f, }');
		expect(afterFix(text)).toBe(text.replace('"X"', '"x"').replace("7f,", "7f"));
	});
});

test.each([
	["an empty timeline", POLE_TIMELINES, '{ "rotate": [ /* to do */ ] }'],
	["the groups around an empty timeline", POLE_TIMELINES, '{ // to do\n"rotate": [] }'],
	["a repeated member", "/bones/0", '{ "name": "root", "x": 1, // measured\n"x": 1 }'],
	["a linear curve", `${POLE_TIMELINES}/rotate`, '[ { "curve": "linear" /* for now */ }, { "time": 1 } ]'],
	["nested pairs", `${FLAG}/uvs`, "[ [0, 1 // corner\n], [1, 1], [1, 0], [0, 0] ]"],
	["skins by name", "/skins", '{ "default": /* the only one */ {} }'],
])("--fix leaves a comment in %s", (_, pointer, json) => {
	const text = smallRigWith({ [pointer]: json });
	expect(afterFix(text)).toBe(text);
	expect(afterFix(text.replace(/\/\/.*|\/\*.*\*\//, ""))).not.toBe(text.replace(/\/\/.*|\/\*.*\*\//, ""));
});

test("nested pairs are named, and flattened whatever commas they end in", () => {
	const text = smallRigWith({ [`${FLAG}/vertices`]: "[[0, -20], [100, -20], [100, 20], [0, 20]]" });
	expect(onlyProblem(text).message).toBe(
		'"vertices" holds nested pairs, but must be one flat list of numbers, as in [x1, y1, x2, y2].',
	);
	expect(JSON.parse(afterFix(text.replace("[0, -20]", "[0, -20,]")))).toEqual(JSON.parse(smallRigWith({})));
});

test.each([
	["/slots/0/wobble", /It takes name, bone, .*attachment.*\.$/],
	[`${POLE_TIMELINES}/wobble`, /It takes rotate, translate, /],
])("the unknown %s is answered with what there is", (pointer, valid) => {
	expect(onlyProblem(smallRigWith({ [pointer]: "[]" })).message).toMatch(valid);
});

test.each([
	["around a minified rig", `<<<<<<< HEAD\n${MINIFIED}\n=======\n${MINIFIED}\n>>>>>>> theirs\n`],
	["with its base", `<<<<<<< ours\r\n${RIG}\r\n||||||| base\r\n${RIG}\r\n=======\r\n${RIG}\r\n>>>>>>> theirs\r\n`],
	["whose first side is empty", `<<<<<<< HEAD\n=======\n${MINIFIED}\n>>>>>>> theirs\n`],
	["in a list", RIG.replace('\t\t\t"y": 90', '<<<<<<< HEAD\n"y": 90\n=======\n"y": 91\n>>>>>>> theirs')],
	["of which the last mark is left", RIG.replace('"y": 90', '"y": 90\n>>>>>>> theirs')],
])("a merge conflict %s is one error that names it", (_, text) => {
	expect(onlyProblem(text)).toMatchObject({ severity: "error", message: expect.stringContaining("merge conflict") });
});

test.each([
	["cut off", MINIFIED.slice(20)],
	["overwritten with zeros", "\0".repeat(64) + RIG.slice(64)],
])("a beginning that is %s is one error that says so", (_, text) => {
	expect(onlyProblem(text).message).toContain("beginning may be lost");
});

test("a rig that was serialised twice is told so", () => {
	expect(onlyProblem(JSON.stringify(RIG)).message).toContain("serialised twice");
});
