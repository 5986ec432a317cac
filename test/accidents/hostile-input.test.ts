import { chmodSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { checkJson, runCli } from "../server/cli/run-cli";
import { startServer } from "../server/lsp/start-server";
import { scratchFolder } from "../server/scratch-folder";
import { HOSTILE_RIGS } from "./hostile-rigs";

// The processes that these tests start inherit it. One that runs away dies of it, and one that hangs times out.
beforeAll(() => {
	vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=512");
	return () => vi.unstubAllEnvs();
});

const ONE_LINE = /^rigscope: [^\n]+\n$/;
const STACK_TRACE = /\n\s+at .*:\d+:\d+/;

describe.each(Object.entries(HOSTILE_RIGS))("%s", (_, { text, code, poses }) => {
	test("is answered by check, pose and the server", async () => {
		const folder = scratchFolder({ "rig.json": text() });
		const { files, stderr } = checkJson(folder, ["rig.json"]);
		const codes = files[0].problems.map((problem) => problem.code);
		expect(stderr).toBe("");
		expect(codes).toEqual(code ? expect.arrayContaining([code]) : []);
		expect(codes).not.toContain("rule-failed");
		expect(codes.length).toBeLessThanOrEqual(1000);

		const posed = runCli(folder, ["pose", "rig.json", "--animation", "wave", "--time", "1"]);
		expect(posed.stderr).not.toMatch(STACK_TRACE);
		if (poses) expect(JSON.parse(posed.stdout).bones[0]).toMatchObject({ name: "root", x: 0 });
		else expect(posed).toMatchObject({ status: 2, stderr: expect.stringMatching(ONE_LINE) });

		const server = await startServer(folder);
		await server.open("rig.json");
		const { diagnostics } = await server.next("textDocument/publishDiagnostics");
		expect(diagnostics.map((diagnostic) => diagnostic.code).filter((it) => it !== "too-many-problems")).toEqual(codes);
		const selection = { skins: [], animations: ["wave"], timelines: true };
		const answer = await server.request("rigscope/scene", { textDocument: server.id("rig.json"), ...selection });
		expect(answer).toHaveProperty(poses ? "scene" : "refusal");
	}, 120_000);
});

test.each([
	["an empty file", ""],
	["a binary file", Buffer.from(Array.from({ length: 200_000 }, (_, index) => (index * 7919) % 251))],
])("%s is refused in one line, and the server lives on", async (_, content) => {
	const folder = scratchFolder({ "rig.json": content });
	for (const command of ["check", "pose"]) {
		expect(runCli(folder, [command, "rig.json"])).toMatchObject({ status: 2, stderr: expect.stringMatching(ONE_LINE) });
	}
	const server = await startServer(folder);
	await server.open("rig.json");
	const answer = await server.request("rigscope/scene", {
		textDocument: server.id("rig.json"),
		skins: [],
		animations: [],
	});
	expect(answer.refusal).toContain("not JSON");
});

test("a file that cannot be written is left as it is", () => {
	const text = HOSTILE_RIGS["a cycle of bones"].text().replace('"root"', "'root'");
	const folder = scratchFolder({ "rig.json": text });
	chmodSync(folder.path("rig.json"), 0o444);
	expect(runCli(folder, ["check", "--fix", "rig.json"])).toMatchObject({
		status: 2,
		stderr: expect.stringMatching(ONE_LINE),
	});
	expect(folder.read("rig.json")).toBe(text);
});
