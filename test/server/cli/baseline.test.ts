import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const faulty = flagRig({ keys: [OVERFLOWING_KEY] });
const BASELINE = ["--baseline", "known.json"];
const record = (folder, ...paths) => runCli(folder, ["check", ...paths, ...BASELINE, "--update-baseline"]);

test("hides recorded problems of rigs and atlases from any working folder, and shows a new one", () => {
	const atlas = FLAG_ATLAS.replace("9, 8", "99, 8");
	const folder = scratchFolder({ "art/flag.json": faulty, "art/flag.atlas": atlas, "art/flag.png": png() });
	expect(record(folder)).toMatchObject({ status: 0, stdout: expect.stringContaining("hides 2 problems") });

	folder.write("art/flag.json", JSON.stringify(JSON.parse(faulty)));
	folder.write("art/flag.atlas", `\n${atlas}`);
	folder.write("art/copy.json", faulty);
	expect(checkJson({ root: folder.path("art") }, ["--baseline", "../known.json"])).toMatchObject({
		status: 1,
		found: ["copy.json error deform-overflow"],
	});
});

test("an update of some files keeps the entries of others, and drops those of files that are gone", () => {
	const entry = { code: "comment", severity: "error", place: "", facts: "" };
	const known = { baseline: 1, files: { "a.json": [entry], "b.json": [entry], "gone.json": [entry] } };
	const folder = scratchFolder({ "a.json": flagRig(), "b.json": faulty, "known.json": known });
	expect(record(folder, "a.json").status).toBe(0);
	expect(JSON.parse(folder.read("known.json"))).toEqual({ baseline: 1, files: { "b.json": [entry] } });
});

test("a run that cannot check every file records nothing", () => {
	const folder = scratchFolder({ "flag.json": faulty });
	expect(record(folder, "flag.json", "lost.json").status).toBe(2);
	expect(existsSync(folder.path("known.json"))).toBe(false);
});

test.each([
	[faulty, 'it lacks "baseline": 1'],
	["<<<<<<< HEAD\n{}", "it has a merge conflict"],
	['{ "baseline": 1, "files": { "flag.json": [null] } }', 'its entries for "flag.json" are damaged'],
])("a file that is no baseline is refused, and stays as it is (%#)", (text, reason) => {
	const folder = scratchFolder({ "flag.json": faulty, "known.json": text });
	const { status, stdout, stderr } = record(folder);
	expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
	expect(stderr).toMatch(new RegExp(`^rigscope: known.json is not a baseline: ${reason}.*\n$`));
	expect(folder.read("known.json")).toBe(text);
});

test("a missing baseline is an error that says how to make one", () => {
	const run = runCli(scratchFolder({ "flag.json": faulty }), ["check", ...BASELINE]);
	expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("--update-baseline") });
});
