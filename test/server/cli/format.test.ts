import { expect, test } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const MINIFIED = '{"skeleton":{"spine":"4.2.00"},"bones":[{"name":"root","x":1.50}]}';
const LAID_OUT = '{\n"skeleton": { "spine": "4.2.00" },\n"bones": [\n\t{ "name": "root", "x": 1.50 }\n]\n}';

test("format lays out the skeletons under a folder, and --check only names them", () => {
	const files = { "a/small.json": `\ufeff${MINIFIED}`, "done.json": LAID_OUT, "other.json": '{"a":1}' };
	const folder = scratchFolder(files);
	expect(runCli(folder, ["format", "--check"])).toMatchObject({ status: 1, stdout: "Would format a/small.json\n" });
	expect(Object.keys(files).map(folder.read)).toEqual(Object.values(files));
	expect(runCli(folder, ["format"])).toMatchObject({ status: 0, stdout: "Formatted a/small.json\n" });
	expect(Object.keys(files).map(folder.read)).toEqual([`\ufeff${LAID_OUT}`, LAID_OUT, '{"a":1}']);
	expect(runCli(folder, ["format", "--check"])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a broken file is named and left as it is, and does not stop the others", () => {
	const broken = MINIFIED.replace('"root",', '"root" ');
	const folder = scratchFolder({ "broken.json": broken, "small.json": MINIFIED });
	const { status, stderr } = runCli(folder, ["format"]);
	expect([status, stderr]).toEqual([2, expect.stringMatching(/^rigscope: broken.json: .*line 1.*\n$/)]);
	expect([folder.read("broken.json"), folder.read("small.json")]).toEqual([broken, LAID_OUT]);
});

test("standard input is laid out to standard output", () => {
	expect(runCli(scratchFolder(), ["format", "-"], MINIFIED)).toEqual({ status: 0, stdout: LAID_OUT, stderr: "" });
});
