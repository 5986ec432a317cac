import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inProject } from "../../../scripts/project-root";

/** The Node that runs what was built, which may be older than the tests' own. */
export const testedNode = process.env.RIGSCOPE_NODE ?? process.execPath;

/** Runs the built command line in a folder. */
export function runCli(folder: { root: string }, args: string[], input?: string | Uint8Array) {
	const { status, stdout, stderr } = spawnSync(testedNode, [inProject("dist/cli.js"), ...args], {
		cwd: folder.root,
		encoding: "utf8",
		input,
		maxBuffer: 1 << 26,
	});
	return { status, stdout, stderr };
}

/** Runs `check --format json`. `found` has a "path severity code" for each problem. */
export function checkJson(folder: { root: string }, args: string[] = [], input?: string | Uint8Array) {
	const run = runCli(folder, ["check", "--format", "json", ...args], input);
	const { files } = JSON.parse(run.stdout);
	const found = files.flatMap(({ path, problems }) => problems.map((one) => `${path} ${one.severity} ${one.code}`));
	return { ...run, files, found, paths: files.map(({ path }) => path) };
}

/** Copies the built command line into a folder, without the code caches, which other tests may be writing. */
export function copyCli(folder: { root: string }, isKept = (_chunk: string) => true) {
	cpSync(inProject("dist/cli.js"), join(folder.root, "cli.js"));
	const filter = (path) =>
		!basename(path).includes(".cache") && (!path.endsWith(".js") || isKept(readFileSync(path, "utf8")));
	cpSync(inProject("dist/cli"), join(folder.root, "cli"), { recursive: true, filter });
	return (...args: string[]) => spawnSync(testedNode, ["cli.js", ...args], { cwd: folder.root }).status;
}
