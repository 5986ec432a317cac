import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { RULE_GROUPS } from "../../core/rules/registry";
import { isSkeleton } from "../../core/sniff/is-skeleton";
import { nodeFileSystem } from "../../server/files/node-file-system";
import { checkAtlasFile } from "../../server/project/check-atlas-file";
import { FileCache } from "../../server/project/file-cache";
import { checkJson } from "../server/cli/run-cli";
import { CORPUS } from "./posable-exports";

const named = (glob: string) => globSync(glob, { cwd: CORPUS }).sort();

test("check finds every export and its atlas, and no error or warning", () => {
	const { status, files, found, paths } = checkJson({ root: CORPUS });
	expect(found.filter((problem) => !problem.includes(" hint "))).toEqual([]);
	expect(paths.toSorted()).toEqual(named("**/*.json"));
	const hasAtlasBeside = ({ path }) => named(path.replace(/[^/]*$/, "*.atlas")).length > 0;
	expect(files.filter(({ atlas }) => atlas !== null)).toEqual(files.filter(hasAtlasBeside));
	expect(status).toBe(0);
});

test("no export has an error or a warning under any engine", () => {
	const { found } = checkJson({ root: CORPUS }, ["--engine", "js", "--engine", "csharp", "--engine", "cpp"]);
	expect(found.filter((problem) => !problem.includes(" hint ") || problem.includes(" engine-"))).toEqual([]);
});

test("no export has an error or a warning when it is played, and few get a hint from that", () => {
	const { files, found } = checkJson({ root: CORPUS }, ["--play"]);
	expect(found.filter((problem) => !problem.includes(" hint ") || problem.endsWith(" not-played"))).toEqual([]);
	const codes = RULE_GROUPS.get("Found by playing").map(({ code }) => code);
	const suspected = files.filter(({ problems }) => problems.some(({ code }) => codes.includes(code)));
	expect(suspected.length).toBeLessThan(files.length / 10);
});

test.each(named("**/*.atlas"))("%s has no problem", async (name) => {
	const { problems } = await checkAtlasFile(URI.file(join(CORPUS, name)), new FileCache(nodeFileSystem));
	expect(problems).toEqual([]);
});

test.each(named("**/*.json"))("%s is recognised with its members sorted and no header", (name) => {
	const { skeleton, ...rest } = JSON.parse(readFileSync(join(CORPUS, name), "utf8"));
	const sorted = Object.fromEntries(Object.entries(rest).sort(([a], [b]) => a.localeCompare(b)));
	expect(isSkeleton(JSON.stringify(sorted))).toBe(true);
});
