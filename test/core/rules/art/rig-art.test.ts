import { expect, test } from "vitest";
import { parseAtlas } from "../../../../core/atlas/parse-atlas";
import { RigDocument } from "../../../../core/document/rig-document";
import { replaceValue } from "../../../../core/json/edits";
import { checkRig } from "../../../../core/rules/check-rig";
import { applyEdits } from "../../../../core/text/apply-edits";
import { problemsIn } from "../problems";

const FLAG = "/skins/0/attachments/cloth/flag";

function rigText(fields, spine = "4.2.43") {
	const attachments = { cloth: { flag: { width: 4, height: 4, ...fields } } };
	const slots = [{ name: "cloth", bone: "root" }];
	return JSON.stringify({
		skeleton: { hash: "", spine },
		bones: [{ name: "root" }],
		slots,
		skins: [{ name: "default", attachments }],
	});
}

const atlasOf = (text) => ({ kind: "atlas", fileName: "flag.atlas", atlas: parseAtlas(text), images: new Map() });
const atlasWith = (...names) => atlasOf(`flag.png\n${names.map((name) => `${name}\nbounds: 0, 0, 4, 4\n`).join("")}`);
const problemsOf = (text, art) => problemsIn(text, { art });

test.each([
	[{}, FLAG],
	[{ name: "prop/flag" }, `${FLAG}/name`],
	[{ name: "props/flag", path: "props/flag.png" }, `${FLAG}/path`],
])("a missing region is placed where %j names it, and the fix finds it", (fields, pointer) => {
	const [text, art] = [rigText(fields), atlasWith("pole", "props/flag")];
	const problems = problemsOf(text, art);
	expect(problems).toMatchObject([{ code: "missing-region", pointer, fixes: [{ safe: false }] }]);
	expect(problemsOf(applyEdits(text, problems[0].fixes[0].edits), art)).toEqual([]);
});

test("a suggestion follows each edit: a region that another attachment takes is no longer the likeliest", () => {
	const art = atlasWith("flags", "flan", "pole");
	const document = new RigDocument(
		rigText({}).replace('"flag":', '"rod": { "path": "pole", "width": 4, "height": 4 }, "flag":'),
	);
	const suggested = ["pole", "flags", "pole"].map((path) => {
		document.edit(replaceValue(document.json.resolve("/skins/0/attachments/cloth/rod/path"), `"${path}"`));
		return checkRig(document, { art }).problems.map(({ message }) => /mean "(\w+)"/.exec(message)[1]);
	});
	expect(suggested).toEqual([["flags"], ["flan"], ["flags"]]);
});

test("every frame of a sequence counts, and gives one problem", () => {
	const text = rigText({ sequence: { count: 7, digits: 2 } });
	expect(problemsOf(text, atlasWith("flag01", "flag03")).map(({ message }) => message)).toEqual([
		expect.stringContaining('no region "flag02" or 4 more frames'),
	]);
	expect(problemsOf(text, atlasWith("flag1"))[0].message).toContain('The nearest name is "flag1"');
});

test.each([
	[{ digits: 3 }, ["flag01", "flag02"], "/digits", { digits: 2 }],
	[{ digits: 2 }, ["flag1", "flag2"], "/digits", { digits: 1 }],
	[{ digits: 2, start: 1 }, ["flag00", "flag01"], "/start", { digits: 2, start: 0 }],
	[{ start: 1 }, ["flag10", "flag9", "flagpole3"], "/start", { start: 9 }],
	[{ start: 1 }, ["flag000", "flag001"], "/start", { digits: 3, start: 0 }],
	[{}, ["flag00", "flag01"], "", { digits: 2, start: 0 }],
])("a sequence with %j over %j is told which numbering fits", (numbering, names, field, fitting) => {
	const text = rigText({ sequence: { count: 2, ...numbering } });
	const problems = problemsOf(text, atlasWith(...names));
	expect(problems).toMatchObject([{ code: "missing-region", pointer: `${FLAG}/sequence${field}` }]);
	const { sequence } = JSON.parse(applyEdits(text, problems[0].fixes[0].edits)).skins[0].attachments.cloth.flag;
	expect(sequence).toEqual({ count: 2, ...fitting });
});

test.each([
	[{ path: "pole.png" }, ["pole"]],
	[{ path: "pole.PNG", sequence: { count: 2 } }, ["pole1", "pole2"]],
])("a file extension in %j is named as the cause", (fields, names) => {
	const [text, art] = [rigText(fields), atlasWith(...names)];
	const [{ message, fixes }] = problemsOf(text, art);
	expect(message).toContain("file extension");
	expect(problemsOf(applyEdits(text, fixes[0].edits), art)).toEqual([]);
});

test.each(["pole ", " pole"])("%j in the rig and the atlas alike is a warning at that name", (path) => {
	expect(problemsOf(rigText({ path }), atlasWith(path))).toMatchObject([
		{ code: "space-around-region-name", severity: "warning", pointer: `${FLAG}/path` },
	]);
});

test("a slip in the atlas is not blamed on the rig", () => {
	expect(problemsOf(rigText({}), atlasWith("flag "))).toEqual([]);
	expect(problemsOf(rigText({}), atlasWith("\nflag"))).toEqual([]);
});

test("a missing loose image is a warning, and no art at all is nothing", () => {
	const loose = { kind: "loose", folder: "images", files: new Map([["pole", "pole.png"]]) };
	expect(problemsOf(rigText({}), loose)).toMatchObject([{ code: "missing-image", severity: "warning", pointer: FLAG }]);
	expect(problemsOf(rigText({}), { kind: "none" })).toEqual([]);
});

test("3.8 reads only its own layout, and 4.0 reads both", () => {
	const page = "\nflag.png\nsize: 4,4\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n";
	const old = `${page}flag\n rotate: false\n xy: 0, 0\n size: 4, 4\n orig: 4, 4\n offset: 0, 0\n index: -1\n`;
	const tooNew = [{ code: "atlas-layout-too-new", pointer: "/skeleton/spine" }];
	expect(problemsOf(rigText({}, "3.8.99"), atlasOf(old))).toEqual([]);
	expect(problemsOf(rigText({}, "4.0.64"), atlasOf(old))).toEqual([]);
	expect(problemsOf(rigText({}, "3.8.99"), atlasWith("flag"))).toMatchObject(tooNew);
	expect(problemsOf(rigText({}, "3.8.99"), atlasOf(old.replace(" rotate: false\n", "")))).toMatchObject(tooNew);
});
