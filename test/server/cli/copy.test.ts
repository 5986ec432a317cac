import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { copy } from "../../../server/library";
import { smallRigWith } from "../../support/small-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const SOURCE = smallRigWith(
	{ "/animations/wave/bones": { tip: { rotate: [{ time: 1, angle: 9 }] }, goal: { translate: [{ x: 2 }] } } },
	"3.8",
);
const TARGET = `\ufeff${smallRigWith({}).replaceAll('"tip"', '"end"').replaceAll('"goal"', '"goal2"').replaceAll("\n", "\r\n")}`;

test("copy writes what the library gives, and lists what it left out", () => {
	const folder = scratchFolder({ "old.json": SOURCE, "new.json": TARGET });
	const flags = ["--animation", "wave", "--as", "hi", "--map", "bone:tip=end", "-o", "new.json"];
	const note = 'Left out: Bone "goal" has no counterpart. The nearest is "goal2".';
	expect(runCli(folder, ["copy", "old.json", "new.json", ...flags])).toMatchObject({
		status: 0,
		stderr: `note: ${note}\n`,
	});
	const result = copy(SOURCE, TARGET, { animations: ["wave"], as: "hi", map: [{ from: "tip", to: "end" }] });
	expect(result).toEqual({ text: folder.read("new.json"), sideEffects: [note] });
	expect(JSON.parse(result.text.slice(1)).animations.hi).toEqual({
		bones: { end: { rotate: [{ time: 1, value: 9 }] } },
	});
});

test("a refusal names the file that is in the way, and nothing is written", () => {
	const folder = scratchFolder({ "old.json": SOURCE.slice(0, -20), "new.json": TARGET });
	const run = runCli(folder, ["copy", "old.json", "new.json", "--all", "-o", "out.json"]);
	expect(run).toMatchObject({
		status: 2,
		stderr: expect.stringMatching(/^rigscope: old.json: Fix the problem at line/),
	});
	expect(existsSync(folder.path("out.json"))).toBe(false);
	expect(copy(SOURCE, TARGET.slice(0, -20)).refusal).toMatch(/^In the target: Fix the problem at line/);
});
