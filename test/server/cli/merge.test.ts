import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { runMerge } from "../../../server/cli/merge/run-merge";
import { decode, encode, merge } from "../../../server/library";
import { withValues } from "../../core/merge/merging";
import { newExport } from "../../support/new-export";
import { smallRig } from "../../support/small-rig";
import { scratchFolder } from "../scratch-folder";
import { testedNode } from "./run-cli";

const BASE = JSON.stringify(smallRig(), null, "\t");
const RUN = "/animations/rest/attachments/default/cloth/flag/deform/0/vertices";
const [EDITED, EXPORTED] = [withValues(BASE, { [RUN]: [1, 2] }), newExport(BASE, 1).text];
const MEANT = JSON.parse(newExport(EDITED, 1).text);
const withX = (text, x) => withValues(text, { "/bones/0/x": x });

/** Runs the command in this process, on the files "base", "ours" and "theirs". */
async function mergeIn(folder, output, flags = {}, inputs = ["base", "ours", "theirs"]) {
	const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
	try {
		const status = await runMerge(inputs.map(folder.path), { output: folder.path(output), format: "text", ...flags });
		return { status, stdout: write.mock.calls.map(([text]) => text).join("") };
	} finally {
		write.mockRestore();
	}
}

test("a conflict exits with 1 and loses neither side, even when the output replaces one", async () => {
	const folder = scratchFolder({ base: BASE, ours: withX(EDITED, 1), theirs: withX(EXPORTED, 2) });
	const { status, stdout } = await mergeIn(folder, "theirs");
	expect(status).toBe(1);
	expect(stdout).toMatch(
		/^conflict \/bones\/0\/x\n.*\n {2}place: {2}\/bones\/root\/x\n.*\n {2}ours: {3}1\n {2}theirs: 2\n/,
	);
	const meantWith = (x) => JSON.parse(withX(JSON.stringify(MEANT), x));
	expect(["theirs", "theirs.theirs"].map((name) => JSON.parse(folder.read(name)))).toEqual([1, 2].map(meantWith));

	const flags = { theirs: ["/bones/0/x"], format: "json" };
	const settled = await mergeIn(folder, "out", flags, ["base", "ours", "theirs.theirs"]);
	expect([settled.status, JSON.parse(folder.read("out"))]).toEqual([0, meantWith(2)]);
	expect(JSON.parse(settled.stdout)).toMatchObject({ conflicts: [], settled: [{ side: "theirs" }], theirsFile: null });
});

test("an unchanged side gives the other byte for byte, in its encoding", async () => {
	const other = Buffer.from(`\uFEFF${EXPORTED.replaceAll("\n", "\r\n")}`, "utf16le");
	for (const [ours, theirs] of [
		[BASE, other],
		[other, BASE],
	]) {
		const folder = scratchFolder({ base: BASE, ours, theirs });
		expect(await mergeIn(folder, "out")).toEqual({ status: 0, stdout: "" });
		expect(readFileSync(folder.path("out"))).toEqual(other);
	}
});

test("binaries with no extension stay binaries", async () => {
	const [base, ours, theirs] = [BASE, EDITED, EXPORTED].map((text) => encode(text).bytes);
	const folder = scratchFolder({ base, ours, theirs });
	expect((await mergeIn(folder, "ours")).status).toBe(0);
	expect(JSON.parse(decode(readFileSync(folder.path("ours"))).text).animations).toEqual(MEANT.animations);
});

test.each([
	[{ theirs: EXPORTED.slice(0, 400) }, /^art\/rig.json \(theirs\): Fix the problem at line/],
	[{ base: '{ "name": "game" }' }, /^art\/rig.json \(base\) is not a Spine skeleton/],
	[{ ours: Buffer.from(BASE.replace("clap", "cläp"), "latin1") }, /^art\/rig.json \(ours\) is not valid UTF-8/],
])("a broken input is refused by name, and nothing is written: %#", async (files, reason) => {
	const folder = scratchFolder({ base: BASE, ours: EDITED, theirs: EXPORTED, ...files });
	await expect(mergeIn(folder, "out", { git: "art/rig.json" })).rejects.toThrow(reason);
	expect(existsSync(folder.path("out"))).toBe(false);
});

test("the library merges texts, and checks its options", () => {
	expect(JSON.parse(merge(BASE, `\uFEFF${EDITED}`, EXPORTED).text.slice(1))).toEqual(MEANT);
	expect(merge("", withX(BASE, 1), withX(BASE, 2)).conflicts).toMatchObject([{ pointer: "/bones/0" }]);
	expect(merge(BASE, "{}", BASE).refusal).toMatch(/^Our rig is not a Spine skeleton/);
	expect(() => merge(BASE, BASE, BASE, { prefer: "mine" })).toThrow('The option "prefer" is wrong');
});

test.skipIf(process.platform === "win32")("the manual's recipes work with git", () => {
	const manual = readFileSync(inProject("docs/merging.md"), "utf8");
	const recipe = (word) => [...manual.matchAll(/```sh\n(.*?)```/gs)].find(([, code]) => code.includes(word))[1];
	const folder = scratchFolder({ "art/hero.json": BASE });
	const run = (script) => {
		const own = script.replaceAll("npx --no -- rigscope", `"${testedNode}" "${inProject("dist/cli.js")}"`);
		const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
		return spawnSync("sh", ["-ec", own], { cwd: folder.root, encoding: "utf8", env });
	};
	const commit = (branch, text) => {
		run(`git checkout -q ${branch}`);
		folder.write("art/hero.json", text);
		expect(run("git commit -qam Change").status).toBe(0);
	};
	const setUp = "git init -qb main; git config user.name Test; git config user.email test@example.com";
	expect(run(`${setUp}\n${recipe(".driver")}\ngit add .; git commit -qm First; git branch art`).status).toBe(0);

	commit("art", EXPORTED);
	commit("main", EDITED);
	expect(run("git merge art -m Merge").status).toBe(0);
	expect(JSON.parse(folder.read("art/hero.json"))).toEqual(MEANT);

	commit("main", withX(folder.read("art/hero.json"), 1));
	commit("art", withX(EXPORTED, 2));
	const stopped = run("git checkout -q main; git merge art");
	expect([stopped.status, stopped.stdout + stopped.stderr]).toEqual([
		1,
		expect.stringContaining("conflict /bones/0/x"),
	]);
	expect(JSON.parse(folder.read("art/hero.json")).bones[0].x).toBe(1);
	expect(readdirSync(folder.root, { recursive: true }).filter((name) => name.endsWith(".theirs"))).toEqual([]);
	expect(run(recipe("cat-file")).status).toBe(0);
	expect(JSON.parse(folder.read("art/hero.json"))).toEqual(JSON.parse(withX(JSON.stringify(MEANT), 2)));
	expect(run("git diff --quiet --diff-filter=U").status).toBe(0);
});
