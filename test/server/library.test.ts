import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { inProject } from "../../scripts/project-root";
import { applyFix, check, convert, diff, edit, format, pose, render } from "../../server/library";
import { pixelsOf } from "../../server/library/page-pixels";
import { checkJson, runCli } from "./cli/run-cli";
import { scratchFolder } from "./scratch-folder";

const sample = (extension) => inProject(`examples/lantern-fox/lantern-fox.${extension}`);
const [fox, atlas] = [readFileSync(sample("json"), "utf8"), readFileSync(sample("atlas"), "utf8")];
const page = readFileSync(sample("png"));

const RIG =
	'{ "skeleton": { "hash": "", "spine": "4.1.24" },\r\n"bones": [ { "name": "корень🦊" }, { "name": "arm", "parent": "корень🦊" } ] }';
const MISSPELT = RIG.replace('"parent"', '"parnet"');

test.each(["", "\ufeff"])("check gives the report's problems, and a fix applies, after the mark %j", (mark) => {
	const text = mark + MISSPELT;
	const { problems } = check(text);
	const reported = checkJson(scratchFolder(), ["-"], text).files[0].problems;
	expect(problems).toEqual(reported);
	const { fixes } = problems.find(({ pointer }) => pointer === "/bones/1/parnet");
	expect(applyFix(text, JSON.parse(JSON.stringify(fixes[0])))).toBe(mark + RIG);
});

test("check takes an atlas and a config's settings", () => {
	const codes = (text, options) => check(text, options).problems.map(({ code, severity }) => `${severity} ${code}`);
	expect(check(fox, { atlas })).toMatchObject({ problems: [], atlasProblems: [] });
	expect(codes(fox, { atlas: atlas.replace(/^tail$/m, "tale") })).toEqual(["error missing-region"]);
	expect(codes(RIG, { runtime: "4.2" })).toEqual([expect.stringMatching(/^error /)]);
	expect(codes(RIG.replace('"hash": "", ', ""), { engines: ["csharp"] })).toEqual(["error engine-needs-field"]);
	expect(codes(MISSPELT, { rules: { [check(MISSPELT).problems[0].code]: "off" } })).toEqual([]);
});

test("edit, convert and format give the new text, with its byte order mark", () => {
	const rename = { kind: "rename", part: { kind: "bone", name: "arm" }, name: "leg" };
	expect(edit(`\ufeff${RIG}`, rename)).toEqual({ text: `\ufeff${RIG.replace("arm", "leg")}`, sideEffects: [] });
	expect(convert(RIG, { to: "4.2" }).text).toBe(RIG.replace("4.1.24", "4.2.00"));
	expect(format(RIG).text).toContain('[\r\n\t{ "name": "корень🦊" },\r\n');
});

test("what cannot be rewritten is refused", () => {
	expect(edit(RIG, { kind: "upgrade", too: "4.2" }).refusal).toMatch(/no field "too"/);
	expect(edit("{}", { kind: "upgrade", to: "4.2" }).refusal).toMatch(/not a Spine skeleton/);
	expect(edit(RIG, undefined).refusal).toMatch(/must be an object/);
	expect(format(RIG.slice(0, -1)).refusal).toMatch(/line \d/);
});

test("pose and render give what their commands do", async () => {
	const [options, flags] = [{ atlas, animation: "idle", time: 0.5 }, ["--animation", "idle", "--time", "0.5"]];
	const folder = scratchFolder();
	const printed = JSON.parse(runCli(folder, ["pose", sample("json"), ...flags]).stdout);
	expect(JSON.parse(JSON.stringify(await pose(fox, options)))).toEqual({ ...printed, notes: [] });

	runCli(folder, ["render", sample("json"), ...flags, "--size", "64", "--background", "202830", "-o", "fox.png"]);
	const images = { "lantern-fox.png": page };
	const { png } = await render(fox, { ...options, images, size: 64, background: "202830" });
	expect(readFileSync(folder.path("fox.png")).equals(png)).toBe(true);
});

test.each([1, 2, 3, 4].flatMap((channels) => [8, 16].map((depth) => ({ channels, depth }))))(
	"a page with $channels channels of $depth bits has the pixels that the command line reads",
	({ channels, depth }) => {
		const samples = Array.from({ length: 2 * channels }, (_, index) => index * 30 * (depth === 16 ? 257 : 1));
		const data = depth === 16 ? Uint16Array.from(samples) : Uint8Array.from(samples);
		const file = encode({ width: 2, height: 1, channels, depth, data });
		expect([...pixelsOf("page", file, 2).data]).toEqual([...PNG.sync.read(Buffer.from(file)).data]);
	},
);

test("diff tells a moved bone from a new layout", async () => {
	expect(await diff(RIG, format(RIG).text)).toMatchObject({ differs: false, setup: { status: "same" } });
	const moved = RIG.replace('"arm",', '"arm", "x": 5,');
	expect(await diff(RIG, moved)).toMatchObject({ differs: true, setup: { status: "changed" } });
});

test.each([
	[() => check(JSON.parse(RIG)), /must be a string/],
	[() => check("[]"), /not a Spine skeleton/],
	[() => check(RIG, { atals: "" }), /no option "atals"/],
	[() => check(RIG, { atlas: "art/fox.atlas" }), /text of a Spine atlas/],
	[() => check(RIG, { rules: { "missing-boen": "off" } }), /no rule "missing-boen"/],
	[() => applyFix(RIG, undefined), /one of the "fixes"/],
	[() => applyFix("{}", check(MISSPELT).problems[0].fixes[0]), /no line 2/],
	[() => convert(RIG, { to: "5" }), /"to" is wrong/],
	[() => pose(RIG, { time: -1 }), /option "time"/],
	[() => pose(fox, { animation: "idel" }), /no animation "idel"; did you mean "idle"/],
	[() => diff(RIG, ""), /new text is empty/],
	[() => render(fox, { atlas }), /lacks the page "lantern-fox.png"/],
	[() => render(fox, { atlas, images: { "lantern-fox.png": page.subarray(0, 99) } }), /cannot be used/],
	[() => render(fox, { size: 0 }), /size must be from 1/],
])("bad input %# throws %s", async (call, reason) => {
	await expect(async () => call()).rejects.toThrow(reason);
});
