import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { fixtureBinary } from "../../runtime/fixture-binary";
import { fixtureAtlas, fixtureRig } from "../../runtime/fixture-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const moved = fixtureRig("4.2");
moved.animations.swing.bones.arm.translate[1].x = 72.5;

test("says same for a reformatted and a converted copy, whatever atlas lies beside them", () => {
	const folder = scratchFolder({ "a/rig.json": fixtureRig("4.0"), "a/rig.atlas": fixtureAtlas() });
	const reformatted = Buffer.from(`\ufeff${JSON.stringify(fixtureRig("4.0"), null, 7)}`, "utf16le");
	expect(runCli(folder, ["diff", "a/rig.json", "-"], reformatted).status).toBe(0);
	runCli(folder, "convert a/rig.json --to 4.3 -o new.json".split(" "));
	expect(runCli(folder, ["diff", "a/rig.json", "new.json"])).toEqual({
		status: 0,
		stdout: "same     (setup pose)\nsame     wave\nsame     fade\nsame     swing\n\nThe poses are the same.\n",
		stderr: "",
	});
});

test("reports a move as JSON", () => {
	const folder = scratchFolder({ old: fixtureRig("4.2"), new: moved });
	const { status, stdout } = runCli(folder, "diff old new --format json".split(" "));
	const same = { status: "same", maxDistance: 0, changes: [] };
	const move = { status: "changed", maxDistance: 12.5, time: 0.25, skin: "default", changes: [] };
	expect(status).toBe(1);
	expect(JSON.parse(stdout)).toMatchObject({ version: 1, setup: same, animations: [same, same, move] });
	expect(runCli(folder, "diff old new --tolerance 13".split(" ")).status).toBe(0);
});

test("compares binary skeletons of two versions", () => {
	const folder = scratchFolder({ "a.skel": fixtureBinary("4.0"), "b.skel": fixtureBinary("4.3", { reordered: [] }) });
	expect(runCli(folder, ["diff", "a.skel", "b.skel"]).stdout).toContain('at 0.5 s, slot "front" is now drawn over');
});

test("works as a git difftool, for a changed file and an added one", () => {
	const folder = scratchFolder({ "rig.json": fixtureRig("4.2"), "added.json": moved });
	const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
	const git = (...args) => execFileSync("git", [...identity, ...args], { cwd: folder.root, stdio: "pipe" });
	git("init");
	git("add", "rig.json");
	git("commit", "-m", "First");
	git("add", "added.json");
	writeFileSync(join(folder.root, "rig.json"), JSON.stringify(moved));
	const tool = `difftool.rigscope.cmd="${process.execPath}" "${inProject("dist/cli.js")}" diff "$LOCAL" "$REMOTE"`;
	const args = ["-c", tool, "difftool", "-y", "-t", "rigscope", "HEAD"];
	const { stdout } = spawnSync("git", args, { cwd: folder.root, encoding: "utf8" });
	expect(stdout).toContain("Setup pose: added. 3 animations: 3 added.");
	expect(stdout).toMatch(/changed {2}swing\n +at 0.25 s, slot "\w+" moves by 12.5\n/);
});

test.each([
	["- -", "only one of the two"],
	["rig.json gone.json", "gone.json: no such file"],
	["rig.json empty.json", "empty.json is empty"],
	["rig.json rig.json --tolerance -1", "0 or more"],
])("refuses %s", (args, reason) => {
	const folder = scratchFolder({ "rig.json": moved, "empty.json": "" });
	const { status, stderr } = runCli(folder, ["diff", ...args.split(" ")]);
	expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});
