import { expect, test } from "vitest";
import { FLAG_ATLAS, flagRig, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { checkJson, runCli } from "./run-cli";

const NO_HASH = flagRig().replace(', "hash": ""', "");

test("a project's own files tell its engine", () => {
	const folder = scratchFolder();
	const rig = NO_HASH.replace("4.2.43", "v4.2.43");
	const marks = ["ProjectSettings/ProjectVersion.txt", "project.godot", "Game.uproject", "game.project", "notes.txt"];
	for (const [index, mark] of marks.entries()) {
		folder.write(`${index}/${mark}`, "");
		folder.write(`${index}/Assets/art/flag.json`, rig);
	}
	const warnings = checkJson(folder).files.map(({ problems }) =>
		problems.flatMap(({ severity, message }) => (severity === "warning" ? /\w+(?= \(spine)/.exec(message) : [])),
	);
	expect(warnings).toEqual([["Unity"], ["Godot"], ["Unreal"], ["Defold"], []]);
});

test("--engine replaces the config's engines, for rigs and atlases alike", () => {
	const folder = scratchFolder();
	folder.write("flag.json", NO_HASH);
	folder.write("flag.atlas", FLAG_ATLAS.replace("flag.png", "flag.png "));
	folder.write("flag.png", png());
	folder.write("rigscope.config.json", '{ "engines": ["csharp"] }');
	const errors = (...flags) => checkJson(folder, flags).found.filter((line) => line.includes(" error "));
	const [rig, atlas] = ["flag.json error engine-needs-field", "flag.atlas error engine-rejects-atlas"];
	expect(errors()).toEqual([rig]);
	expect(errors("--engine", "cpp")).toEqual([atlas]);
	expect(errors("--engine", "cpp", "--engine", "csharp")).toEqual([rig, atlas]);
});

test("an unknown engine is refused, with the names that there are", () => {
	const folder = scratchFolder();
	folder.write("flag.json", flagRig());
	folder.write("rigscope.config.json", '{ "engines": ["unity"] }');
	for (const flags of [[], ["--engine", "unity"]]) {
		expect(runCli(folder, ["check", ...flags])).toMatchObject({ status: 2, stderr: expect.stringContaining("csharp") });
	}
});
