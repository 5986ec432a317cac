import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { inProject } from "../../../scripts/project-root";
import { flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { runCli, testedNode } from "./run-cli";

const broken = flagRig({ keys: [OVERFLOWING_KEY] });
const cli = inProject("dist/cli.js");

describe("in a CI log", () => {
	test("errors come first, and a notice counts what GitHub will not show", () => {
		const keys = Array.from({ length: 13 }, (_, time) => `{ "time": ${time}, "offset": 7, "vertices": [1, 2] }`);
		const config = (severity) => ({ rules: { "deform-overflow": severity } });
		const folder = scratchFolder({
			"a/flag.json": flagRig({ keys: keys.slice(0, 10) }),
			"a/rigscope.config.json": config("hint"),
			"b/flag.json": broken,
			"b/rigscope.config.json": config("warning"),
			"c/flag.json": flagRig({ keys }),
		});
		const lines = runCli(folder, ["check", "--format", "github"]).stdout.trim().split("\n");
		expect(lines.map((line) => line[2]).join("")).toBe(`${"e".repeat(13)}w${"n".repeat(11)}`);
		expect(lines[14]).toMatch(/^::notice title=rigscope::.* 3 more errors and 1 more notice\.$/);
	});

	const name = "::error::x##[error].json";
	const rig = broken.replace("wave", "##vso[task.complete]").replaceAll("cloth", "##[error]");

	test.each([
		`check ${name}`,
		"check --format json",
		"check --format sarif",
		"check --format github",
		"check ##[error]",
		`pose ${name}`,
		`stats ${name}`,
		`diff ${name} other.json --name ##[error]`,
	])("%s prints no name as a command", (command) => {
		const folder = scratchFolder({ [name]: rig, "other.json": flagRig(), "stray.json": '{"bones":[##[error]]}' });
		const { stdout, stderr } = runCli(folder, command.split(" "));
		const log = stdout.replace(/^::\w+ file=/gm, "") + stderr;
		expect(log).not.toMatch(/^\s*::|##\w*\[/m);
		expect(log).toContain("#\\u0023");
	});

	test("JSON still parses to the true name", () => {
		const { stdout } = runCli(scratchFolder({ [name]: rig }), ["check", "--format", "json"]);
		expect(JSON.parse(stdout).files[0].path).toBe(name);
	});
});

test("under git difftool, each report names its file", () => {
	const folder = scratchFolder({ "art/flag.json": flagRig() });
	const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull };
	const git = (...args) => execFileSync("git", args, { cwd: folder.root, encoding: "utf8", env });
	const command = `"${testedNode}" "${cli}" diff`;
	git("init", "-q");
	git("config", "difftool.rigscope.cmd", `${command} "$LOCAL" "$REMOTE"`);
	git("config", "difftool.named.cmd", `${command} "$LOCAL" "$REMOTE" --name "$MERGED"`);
	git("add", ".");
	const before = git("write-tree").trim();
	folder.write("art/flag.json", flagRig().replace("wave", "droop"));
	git("add", ".");
	const after = git("write-tree").trim();
	const heading = (...args) => git("difftool", "-y", ...args).split("\n")[0];
	expect(heading("-t", "rigscope", before)).toBe("=== art/flag.json");
	expect(heading("-t", "rigscope", before, after)).toBe("=== flag.json");
	expect(heading("-t", "named", before, after)).toBe("=== art/flag.json");
	expect(heading("-x", command, before, after)).toBe("=== art/flag.json");
});

test("a file is replaced although a virus scanner holds it for a moment", () => {
	// Windows refuses the rename with these codes while another program has the file open.
	const scanner = `
		const fs = require("node:fs"), { rename } = fs, refusals = ["EPERM", "EBUSY"];
		fs.rename = (from, to, done) =>
			refusals.length ? done(Object.assign(new Error(), { code: refusals.pop() })) : rename(from, to, done);
		process.on("exit", () => console.log(refusals.length, "refusals left"));`;
	const folder = scratchFolder({ "flag.json": flagRig(), "scanner.cjs": scanner });
	const args = ["-r", "./scanner.cjs", cli, ..."retime flag.json --animation wave --scale 2 -o out.json".split(" ")];
	const { status, stdout } = spawnSync(testedNode, args, { cwd: folder.root, encoding: "utf8" });
	expect([status, stdout, folder.read("out.json")]).toEqual([0, "0 refusals left\n", expect.stringContaining("wave")]);
});

test("the bundles name nothing that came after Node 20.0", () => {
	const newer =
		/\b(styleText|parseEnv|loadEnvFile|getBuiltinModule|matchesGlob|addAbortListener|Array\.fromAsync|(Object|Map)\.groupBy|Promise\.(withResolvers|try)|AbortSignal\.any|URL\.parse|import\.meta\.(dirname|filename|resolve))\b|\.(parentPath|isSubsetOf|isSupersetOf|isDisjointFrom|symmetricDifference)\b/g;
	const bundles = globSync(["server.js", "image-thread.js", "cli/*.{js,cjs}"], {
		cwd: inProject("dist"),
		absolute: true,
	});
	expect(bundles.length).toBeGreaterThan(2);
	expect(bundles.flatMap((path) => readFileSync(path, "utf8").match(newer) ?? [])).toEqual([]);
});
