import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { smallRigWith } from "../../support/small-rig";
import { DEFORM, FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const clean = flagRig();
const broken = flagRig({ keys: [OVERFLOWING_KEY] });

test("reports a problem as JSON, with paths from the working folder", () => {
	const folder = scratchFolder({ "art/flag.json": broken, "art/flag.atlas": FLAG_ATLAS, "art/flag.png": png() });
	const { status, stdout } = runCli(folder, ["check", folder.path("art/flag.json"), "--format", "json"]);
	const place = { line: 10, column: 14, endLine: 10, endColumn: 15 };
	const problem = {
		code: "deform-overflow",
		severity: "error",
		pointer: `${DEFORM}/0/offset`,
		...place,
		fixable: false,
	};
	expect(JSON.parse(stdout)).toMatchObject({
		version: 1,
		files: [{ path: "art/flag.json", spineVersion: "4.2", atlas: "art/flag.atlas", omitted: 0, problems: [problem] }],
	});
	expect(status).toBe(1);
});

describe("what is checked", () => {
	test("every skeleton under a folder, once", () => {
		const skeletons = ["a.JSON", "b/c.json.txt", "b/d.spine-json", "e.skel", "f.skel.bytes", "骨.spjson"];
		const folder = scratchFolder({
			...Object.fromEntries(
				[...skeletons, "node_modules/x/a.json", ".git/a.json", "a.md"].map((name) => [name, clean]),
			),
			"monsters.json": { skeleton: { hitPoints: 3 } },
			"binary.skel": Buffer.from([0x90, 0, 7, 0x34, 0x2e, 0x32]),
		});
		symlinkSync(folder.root, folder.path("b/loop"), "junction");
		expect(checkJson(folder)).toMatchObject({ status: 0, paths: skeletons, stderr: "" });
	});

	test("globs, and files whose names look like globs", () => {
		const folder = scratchFolder({ "a/one.json": clean, "a/b/two.json": clean, "a/c.json": {}, "[x].json": clean });
		expect(checkJson(folder, ["a/**/*.json", "[x].json", "a/one.json"]).paths).toEqual([
			"a/b/two.json",
			"a/one.json",
			"[x].json",
		]);
	});

	test("standard input, with the atlas that is named", () => {
		const folder = scratchFolder({ "other.atlas": FLAG_ATLAS.replace("flag\n", "banner\n"), "flag.png": png() });
		expect(checkJson(folder, ["-", "--atlas", "other.atlas"], clean).found).toEqual(["- error missing-region"]);
	});

	test("a file that fails does not stop the others", () => {
		const run = checkJson(scratchFolder({ "flag.json": broken }), ["gone.json", "flag.json"]);
		expect(run).toMatchObject({ status: 2, paths: ["flag.json"], stderr: expect.stringContaining("gone.json") });
	});
});

test.each([
	[["check", "other.json"], "other.json is not a Spine skeleton"],
	[["check", "empty.json"], "empty.json is empty"],
	[["check", "none"], "no Spine skeleton found in none"],
	[["check", "*.spjson"], "no file matches"],
	[["check", "--fix", "-"], "--fix needs a file"],
	[["check", "flag.json", "--atlas", "gone.atlas"], "gone.atlas: no such atlas"],
	[["check", "bad"], 'bad/rigscope.config.json:2:3: There is no setting "runtim". Did you mean "runtime"?'],
	[["check", "--runtime", "4"], "3.8, 4.0, 4.1, 4.2, 4.3"],
	[["check", "--max-warnings", "many"], "whole number"],
	[["chek"], "Did you mean check?"],
])("%j exits with 2 and one line", (args, reason) => {
	const folder = scratchFolder({
		"flag.json": clean,
		"other.json": { name: "x" },
		"empty.json": "",
		"none/a.json": {},
		"bad/a.json": clean,
		"bad/b.json": clean,
		"bad/rigscope.config.json": { runtim: "4.2" },
	});
	const { status, stdout, stderr } = runCli(folder, args, "");
	expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
	expect(stderr).toMatch(/^rigscope: [^\n]+\n$/);
	expect(stderr).toContain(reason);
});

test("warnings fail a run only past --max-warnings", () => {
	const folder = scratchFolder({ "flag.json": flagRig({ keys: ['{ "zzz": 1 }'] }) });
	const statuses = [[], ["--max-warnings", "1"], ["--max-warnings", "0"]].map((args) => checkJson(folder, args).status);
	expect(statuses).toEqual([0, 0, 1]);
});

test("the nearest config sets severities, atlases and what is left out", () => {
	const folder = scratchFolder({
		"rigscope.config.json": { rules: { "deform-overflow": "warning" }, exclude: ["build/"] },
		"build/flag.json": broken,
		"flag.json": broken,
		"ui/rigscope.config.json": { atlases: { "**/f*.json": "../packed/all.atlas" } },
		"ui/deep/flag.json": broken,
		"packed/all.atlas": FLAG_ATLAS,
		"packed/flag.png": png(),
	});
	const { found, files } = checkJson(folder);
	expect(found).toEqual(["flag.json warning deform-overflow", "ui/deep/flag.json error deform-overflow"]);
	expect(files[1].atlas).toBe("packed/all.atlas");
	expect(checkJson(folder, ["build/flag.json"]).paths).toEqual(["build/flag.json"]);
});

test("the runtime comes from the option, then the config, then package.json", () => {
	const manifest = { dependencies: { "@esotericsoftware/spine-webgl": "~4.1.0" } };
	const folder = scratchFolder({ "art/flag.json": clean, "package.json": manifest });
	const severities = (...args) => checkJson(folder, args).files[0].problems.map(({ severity }) => severity);
	expect(severities()).toEqual(["hint"]);
	folder.write("rigscope.config.json", { runtime: "4.3" });
	expect(severities()).toEqual(["error"]);
	expect(severities("--runtime", "4.2.119")).toEqual([]);
});

describe("art", () => {
	test("a fault in a shared atlas is listed once, under its own path", () => {
		const { found, files } = checkJson(
			scratchFolder({ "a.json": clean, "b.json": clean, "all.ATLAS.txt": FLAG_ATLAS }),
		);
		expect(found).toEqual(["all.ATLAS.txt error atlas-missing-image"]);
		expect(files.flatMap(({ problems }) => problems)).toMatchObject([{ pointer: null, line: 1 }]);
	});

	test("a space that the rig has too is no stray", () => {
		const art = { "flag.atlas": FLAG_ATLAS.replace("flag\n", "flag \n"), "flag.png": png() };
		const spaced = flagRig({ mesh: '"path": "flag ",' });
		const within = (name, files) => Object.entries(files).map(([file, content]) => [`${name}/${file}`, content]);
		const folder = scratchFolder(
			Object.fromEntries([
				...within("beside", { ...art, "flag.json": spaced }),
				...within("stray", { ...art, "flag.json": clean }),
				...within("configured", {
					...art,
					"rigs/flag.json": spaced,
					"rigscope.config.json": { atlases: { rigs: "flag.atlas" } },
				}),
			]),
		);
		expect(checkJson(folder).found).toEqual([
			"beside/flag.json warning space-around-region-name",
			"configured/rigs/flag.json warning space-around-region-name",
			"stray/flag.atlas error atlas-stray-space",
		]);
		// The rig that lacks the space still cannot load with it.
		expect(checkJson(folder, ["stray", "beside", "--atlas", "stray/flag.atlas"]).found).toEqual([
			"beside/flag.json warning space-around-region-name",
			"stray/flag.atlas error atlas-stray-space",
		]);
	});

	test("another engine's atlas is not the rig's, and is never fixed", () => {
		const defold = 'images {\n  image: "/art/flag.png"\n}\n\nmargin: 0\n';
		const folder = scratchFolder({ "flag.spinejson": clean, "flag.atlas": defold });
		expect(checkJson(folder, ["--fix"])).toMatchObject({ status: 0, found: [], files: [{ atlas: null }] });
		expect(folder.read("flag.atlas")).toBe(defold);
		expect(runCli(folder, ["check", "--atlas", "flag.atlas"]).stderr).toContain("flag.atlas: not a Spine atlas");
	});

	test("loose images count only where their folder is", () => {
		const withImages = (path) => flagRig({ header: `, "images": "${path}"` });
		const folder = scratchFolder({
			"found/rig.json": withImages("./images/"),
			"found/images/Flag.png": png(),
			"deep/rig.json": flagRig({ header: ', "images": "images"', mesh: '"path": "Props/Big/flag",' }),
			"deep/images/props/BIG/flag.png": png(),
			"lost/rig.json": withImages("./images/"),
			"lost/images/pole.png": png(),
			"moved/rig.json": withImages("./images/"),
			"own/rig.json": withImages("./"),
		});
		expect(checkJson(folder).found).toEqual(["lost/rig.json warning missing-image"]);
	});
});

test("each way of saving gives the clean file's problems, and its own where a runtime would choke", () => {
	const minified = JSON.stringify(JSON.parse(broken));
	const { files } = checkJson(
		scratchFolder({
			"1-clean.json": minified,
			"2-mark.json": `\uFEFF${minified}`,
			"3-utf16.json": Buffer.from(`\uFEFF${minified}`, "utf16le"),
			"4-utf16be.json": Buffer.from(`\uFEFF${minified}`, "utf16le").swap16(),
		}),
	);
	for (const { problems } of files.slice(1)) {
		expect(problems).toEqual([expect.objectContaining({ code: "file-encoding" }), ...files[0].problems]);
	}
	expect(files).toHaveLength(4);
});

test("a rig in merge marks fails the check of its folder", () => {
	const minified = JSON.stringify(JSON.parse(flagRig()));
	const conflict = `<<<<<<< HEAD\n${minified}\n=======\n${minified}\n>>>>>>> theirs\n`;
	const { status, files } = checkJson(scratchFolder({ "a.json": conflict, "b.json": flagRig() }));
	expect([status, files[0].problems]).toMatchObject([1, [{ message: expect.stringContaining("merge conflict") }]]);
});

test("the summary and --max-warnings count the problems that are not listed", () => {
	const keys = Array.from({ length: 1200 }, (_, time) => `{ "time": "${time}", "note": 1 }`);
	const { stdout, stderr } = runCli(scratchFolder({ "flag.json": flagRig({ keys }) }), [
		"check",
		"--max-warnings",
		"5",
	]);
	expect(stdout).toContain("1200 errors, 1200 warnings");
	expect(stderr).toContain("too many warnings: 1200");
});

test.each([
	["", "it is empty"],
	["\0".repeat(100_000), "it is empty"],
	["version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS pointer"],
])("a rig that has lost its content fails the check of its folder (%#)", (content, cause) => {
	const files = { "a.json": content, "b.json": flagRig(), "flag.json": content, "flag.atlas": FLAG_ATLAS };
	const { status, stdout, stderr } = runCli(scratchFolder(files), ["check"]);
	expect([status, stderr]).toEqual([1, ""]);
	expect(stdout.match(/.*json:.*: error: .*/g)).toEqual([expect.stringMatching(`^flag.json:1:1: .*${cause}`)]);
});

test("a long fix that many problems share is listed with the first of them", () => {
	const ik = Array.from({ length: 150 }, (_, index) => ({ name: `aim${index}`, bones: ["tip"], target: "goal" }));
	const { files } = checkJson(scratchFolder({ "rig.json": smallRigWith({ "/ik": ik }) }));
	const ties = files[0].problems.filter(({ code }) => code === "constraint-never-runs");
	expect(ties.map(({ fixes }) => fixes.length)).toEqual([1, ...Array(148).fill(0)]);
});
