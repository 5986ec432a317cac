import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { inProject } from "../../scripts/project-root";
import { runCli } from "../server/cli/run-cli";
import { startServer } from "../server/lsp/start-server";
import { scratchFolder } from "../server/scratch-folder";
import { smallRig, smallRigWith } from "../support/small-rig";

// The processes that these tests start inherit it. Limits follow the heap, so a small one shows them with small files.
beforeEach(() => void vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=32"));
afterEach(() => void vi.unstubAllEnvs());

const rigOf = (megabytes) => smallRigWith({}).padEnd(megabytes * 1e6);
const REVERSE = { kind: "reverseAnimation", animation: "wave" };
const OUT = ["-o", "out.json"];

test.each([
	[8, "a check", ["check", "rig.json"]],
	[8, "formatting", ["format", "rig.json"]],
	[3, "a merge", ["merge", "rig.json", "rig.json", "rig.json", ...OUT]],
	[2, "copying animations", ["copy", "rig.json", "rig.json", "--all", ...OUT]],
	[2, "a conversion", ["convert", "rig.json", "--to", "3.8", ...OUT]],
])("%i MB is refused for %s, in one line and with nothing written", (megabytes, job, args) => {
	const folder = scratchFolder({ "rig.json": rigOf(megabytes) });
	const { status, stderr } = runCli(folder, args);
	expect(stderr).toMatch(new RegExp(`^rigscope: .* too large for ${job}: it has ${megabytes} MB, .* of 32 MB .*\n$`));
	expect([status, existsSync(folder.path("out.json"))]).toEqual([2, false]);
	expect(folder.read("rig.json").length).toBe(megabytes * 1e6);
});

test("the heap that a refusal names is enough", () => {
	const folder = scratchFolder({ "rig.json": rigOf(3) });
	const edit = () => runCli(folder, ["edit", "rig.json", JSON.stringify(REVERSE), ...OUT]);
	const [, advice] = /for reworking an animation: .* NODE_OPTIONS=(\S+)/.exec(edit().stderr);
	vi.stubEnv("NODE_OPTIONS", advice);
	expect(edit().status).toBe(0);
});

test("a paste that is within the limit fits, though it moves every key of one huge animation", () => {
	vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=80");
	const keys = Array.from({ length: 1000 }, (_, frame) => ({
		time: Number((frame / 30).toFixed(4)),
		value: frame % 90,
	}));
	const rig = smallRig();
	const added = Array.from({ length: 130 }, (_, index) => ({ name: `bone ${index}`, parent: "root" }));
	rig.bones.push(...added);
	rig.animations.wave = { bones: Object.fromEntries(added.map(({ name }) => [name, { rotate: keys }])) };
	const folder = scratchFolder({ "rig.json": JSON.stringify(rig) });
	expect(runCli(folder, ["copy", "rig.json", "rig.json", "--all", "--at", "1", ...OUT]).status).toBe(0);
	expect(JSON.parse(folder.read("out.json")).animations.wave.bones["bone 0"].rotate).toHaveLength(1030);
});

test("the library refuses, and goes on with what fits", () => {
	const script = `
		const { check, copy, edit, merge } = require(${JSON.stringify(inProject("dist/library.cjs"))});
		const rig = require("node:fs").readFileSync(0, "utf8");
		const results = [edit(rig, ${JSON.stringify(REVERSE)}), copy(rig, rig), merge(rig, rig, rig), check(rig)];
		console.log(JSON.stringify(results.map(({ refusal, problems }) => refusal ?? problems)));`;
	const { stdout } = spawnSync(process.execPath, ["-e", script], { input: rigOf(3), encoding: "utf8" });
	expect(JSON.parse(stdout)).toEqual([...Array(3).fill(expect.stringContaining("is too large for")), []]);
});

test("the language server says why it leaves a rig alone, and lives on", async () => {
	const folder = scratchFolder({ "huge.json": rigOf(8), "large.json": rigOf(2) });
	vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=38");
	const server = await startServer(folder);
	await server.open("huge.json");
	await server.shows("huge.json", ["file-too-large"]);
	await server.close("huge.json");
	await server.open("large.json");
	const answer = await server.request("rigscope/edit", { textDocument: server.id("large.json"), intent: REVERSE });
	expect(answer.refusal).toContain("This rig is too large for reworking an animation");
});
