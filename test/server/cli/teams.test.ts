import { expect, test } from "vitest";
import { DEFORM, flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const CONFIG = "rigscope.config.json";
const overflowing = flagRig({ keys: [OVERFLOWING_KEY] });
const misspelt = flagRig().replace('"bone": "root"', '"bone": "rot"');

test("ignore hides a rule by file, and at and under a pointer", () => {
	const ignore = [
		{ rule: "deform-overflow", files: "old" },
		{ rule: "deform-overflow", files: "under.json", pointer: DEFORM },
		{ rule: "deform-overflow", pointer: "/animations/wav" },
		{ rule: "unknown-bone" },
	];
	const files = { "old/a.json": overflowing, "under.json": overflowing, "b.json": overflowing, "c.json": misspelt };
	expect(checkJson(scratchFolder({ ...files, [CONFIG]: { ignore } })).found).toEqual(["b.json error deform-overflow"]);
});

test("extends starts from another config, whose globs are relative to itself", () => {
	const folder = scratchFolder({
		"team/base.json": {
			runtime: "4.1",
			rules: { "deform-overflow": "warning", "unknown-bone": "off" },
			exclude: ["../game/draft.json"],
			require: { "../game/a.json": { events: ["step"] } },
		},
		[`game/${CONFIG}`]: { extends: "../team/base.json", runtime: "4.2", rules: { "unknown-bone": "hint" } },
		"game/a.json": overflowing,
		"game/b.json": misspelt,
		"game/draft.json": overflowing,
	});
	expect(checkJson(folder, ["game"]).found).toEqual([
		"game/a.json error missing-required-name",
		"game/a.json warning deform-overflow",
		"game/b.json hint unknown-bone",
	]);
});

test.each([
	[{}, '"extends" names "base.json", but there is no such file.'],
	[{ "base.json": { extends: CONFIG } }, "extend each other in a loop."],
	[{ "base.json": { runtime: "9" } }, 'In "base.json", line 2: "runtime" must be'],
])("a faulty extends stops the run with one line, and nothing is fixed (%#)", (files, reason) => {
	const rig = flagRig({ keys: ['{ "time": 1, }'] });
	const folder = scratchFolder({ ...files, [CONFIG]: { extends: "base.json" }, "flag.json": rig });
	const { status, stderr } = runCli(folder, ["check", "--fix"]);
	expect([status, ...stderr.split("\n")]).toEqual([2, expect.stringContaining(reason), ""]);
	expect(folder.read("flag.json")).toBe(rig);
});

test("require gives one error for each name that is missing", () => {
	const names = {
		animations: ["wave", "waves", "fall"],
		bones: ["root", "hip", "knee"],
		skins: ["default"],
		slots: ["cloth"],
	};
	const folder = scratchFolder({
		[CONFIG]: { require: { "*.json": names, other: { events: ["x"] } } },
		"flag.json": flagRig(),
	});
	const { status, files } = checkJson(folder);
	expect(status).toBe(1);
	expect(files[0].problems.map(({ pointer, message }) => `${pointer} ${message}`)).toEqual([
		'/bones The config requires the bone "hip", which this rig lacks.',
		'/bones The config requires the bone "knee", which this rig lacks.',
		'/animations The config requires the animation "waves", which this rig lacks. Did you mean "wave"?',
		'/animations The config requires the animation "fall", which this rig lacks.',
	]);
});

test("--unsafe-fixes also applies the first guess, and needs --fix", () => {
	const folder = scratchFolder({ "flag.json": misspelt });
	expect(runCli(folder, ["check", "--unsafe-fixes"])).toMatchObject({
		status: 2,
		stderr: "rigscope: --unsafe-fixes needs --fix\n",
	});
	expect(runCli(folder, ["check", "--fix", "--unsafe-fixes"]).status).toBe(0);
	expect(folder.read("flag.json")).toBe(flagRig());
});

test("--unsafe-fixes deletes nothing that only seems repeated because a brace is lost", () => {
	const bones = '{ "name": "root", "length": 50 },\n"name": "pole", "parent": "root", "length": 50 }';
	const folder = scratchFolder({ "flag.json": flagRig().replace('{ "name": "root" }', bones) });
	runCli(folder, ["check", "--fix", "--unsafe-fixes"]);
	expect(folder.read("flag.json").match(/"length": 50|"root"|"pole"/g)).toHaveLength(6);
});

test("the JSON and SARIF reports carry each fix with its edits", () => {
	const folder = scratchFolder({ "flag.json": misspelt });
	const place = { endLine: 4, endColumn: 43 };
	expect(checkJson(folder).files[0].problems[0].fixes).toMatchObject([
		{ safe: false, edits: [{ line: 4, column: 38, ...place, text: '"root"' }] },
	]);
	const replacement = {
		deletedRegion: { startLine: 4, startColumn: 38, ...place },
		insertedContent: { text: '"root"' },
	};
	expect(JSON.parse(runCli(folder, ["check", "--format", "sarif"]).stdout).runs[0].results[0].fixes).toMatchObject([
		{ artifactChanges: [{ artifactLocation: { uri: "flag.json" }, replacements: [replacement] }] },
	]);
});

test("--skip-others passes over what is no rig or is excluded, but not a broken rig", () => {
	const files = { "package.json": {}, "draft.json": overflowing, "cut.json": overflowing.slice(0, 200) };
	const folder = scratchFolder({ ...files, [CONFIG]: { exclude: ["draft.json"] } });
	const others = ["--skip-others", "package.json", CONFIG, "draft.json"];
	expect(checkJson(folder, others)).toMatchObject({ status: 0, files: [], stderr: "" });
	expect(checkJson(folder, [...others, "cut.json"])).toMatchObject({ status: 1, paths: ["cut.json"] });
	expect(runCli(folder, ["format", "--check", ...others])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("stats --fail-on exits with 1 for a cost at that status or worse", () => {
	const folder = scratchFolder({ "flag.json": flagRig(), [CONFIG]: { budgets: { bones: { fine: 0 } } } });
	const failOn = (status) => runCli(folder, ["stats", "flag.json", "--fail-on", status]);
	expect(failOn("over").status).toBe(0);
	expect(failOn("high")).toMatchObject({ status: 1, stderr: "rigscope: over budget: bones 1\n" });
	folder.write(CONFIG, { budgets: { bones: { limit: 0 } } });
	expect(failOn("over").status).toBe(1);
});
