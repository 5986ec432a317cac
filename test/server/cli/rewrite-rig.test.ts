import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { everything } from "../../core/refactor/judge";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const RIG =
	'{ "skeleton": { "spine": "4.1.24" },\r\n"bones": [ { "name": "корень" } ],\r\n"animations": { "a": { "bones": { "корень": { "rotate": [ { "time": 1 } ] } } } } }';

test("convert writes a new file, lists what differs, and leaves the input alone", () => {
	const folder = scratchFolder({ "old.json": everything("4.2") });
	const run = runCli(folder, ["convert", "old.json", "--to", "4.3", "-o", "new.json"]);
	expect(run).toMatchObject({ status: 0, stdout: "", stderr: expect.stringMatching(/^note: 4\.3 simulates physics/) });
	expect(JSON.parse(folder.read("new.json")).skeleton.spine).toBe("4.3.00");
	expect(folder.read("old.json")).toBe(everything("4.2"));
});

test("retime can rewrite its input, in the same encoding and with the same line ends", () => {
	const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
	const folder = scratchFolder({ "rig.json": utf16(RIG) });
	expect(runCli(folder, ["retime", "rig.json", "--animation", "a", "--scale", "2.5", "-o", "rig.json"]).status).toBe(0);
	expect(readFileSync(folder.path("rig.json"))).toEqual(utf16(RIG.replace('"time": 1', '"time": 2.5')));
});

test("both ends may be a pipe", () => {
	const args = ["retime", "-", "--animation", "a", "--scale", "3", "--from", "0.25", "--to", "0.75", "-o", "-"];
	expect(runCli(scratchFolder(), args, RIG).stdout).toBe(RIG.replace('"time": 1', '"time": 2'));
});

test.each([
	[["convert", "rig.json", "--to", "3.8", "--atlas-output", "out.atlas"], /has no atlas beside it/],
	[["convert", "rig.json", "--to", "5"], /Use one of 3.8/],
	[["convert", "other.json", "--to", "4.2"], /not a Spine skeleton/],
	[["retime", "rig.json", "--animation", "b", "--scale", "2"], /no animation "b"/],
	[["retime", "rig.json", "--animation", "a", "--scale", "0"], /above 0/],
])("%j exits 2 with one line, and writes nothing", (args, reason) => {
	const folder = scratchFolder({ "rig.json": RIG, "other.json": "{}" });
	const { status, stderr } = runCli(folder, [...args, "-o", "out.json"]);
	expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(reason)]]);
	expect(existsSync(folder.path("out.json"))).toBe(false);
});
