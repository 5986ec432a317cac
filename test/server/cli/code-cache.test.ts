import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { CodeCache } from "../../../server/cli/launch/code-cache";
import { flagRig } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { copyCli } from "./run-cli";

/** Runs a script through the cache in a folder, and tells whether V8 took the stored code. */
function run(folder, source: string) {
	const cache = new CodeCache(folder.path("check.cache"));
	// V8 remembers a script by its name, and would not look at the stored code again.
	const script = cache.compile(folder.path(`${Math.random()}/chunk.js`), Buffer.from(source));
	const result = script.runInThisContext();
	cache.save();
	return [result, script.cachedDataRejected === false ? "cached" : "compiled"];
}

test("code is reused for the same source, and never for another of the same length", () => {
	const folder = scratchFolder();
	expect(["1 + 1", "1 + 1", "1 + 2", "1 + 2"].map((source) => run(folder, source))).toEqual([
		[2, "compiled"],
		[2, "cached"],
		[3, "compiled"],
		[3, "cached"],
	]);
});

test.each([
	["another Node's", (text) => text.replace(process.version, "v19.0.0")],
	["cut short", (text) => text.slice(0, -8)],
	["all zeros", (text) => "\0".repeat(text.length)],
	["empty", () => ""],
])("a file that is %s is replaced", (_, damage) => {
	const folder = scratchFolder();
	run(folder, "7");
	folder.write("check.cache", Buffer.from(damage(readFileSync(folder.path("check.cache"), "latin1")), "latin1"));
	expect([...run(folder, "7"), ...run(folder, "7")]).toEqual([7, "compiled", 7, "cached"]);
});

test("a file that cannot be written costs only time, and leaves nothing behind", () => {
	const folder = scratchFolder();
	mkdirSync(folder.path("check.cache"));
	expect([...run(folder, "7"), ...run(folder, "7")]).toEqual([7, "compiled", 7, "compiled"]);
	expect(readdirSync(folder.root)).toEqual(["check.cache"]);
});

test("the first check that does its job writes the cache, and the next leaves it, whatever the package's type", () => {
	const folder = scratchFolder({ "flag.json": flagRig(), "package.json": { type: "module" } });
	const exitCode = copyCli(folder);
	const writtenAt = () => statSync(folder.path("cli/check.cache"), { throwIfNoEntry: false })?.mtimeMs;
	const check = (path) => [exitCode("check", path), writtenAt()];
	expect(check("missing.json")).toEqual([2, undefined]);
	const first = check("flag.json");
	expect([first, check("flag.json")]).toEqual([[0, expect.any(Number)], first]);
});

test("a run that needs one more script leaves the stored code of the others as it is", () => {
	const folder = scratchFolder();
	const source = "(function (more) { return more ? function second() { return 2; } : 0; })";
	run(folder, source);
	const [, stored] = /\n(.*)/s.exec(readFileSync(folder.path("check.cache"), "latin1"));
	const cache = new CodeCache(folder.path("check.cache"));
	expect(cache.compile(folder.path("later/chunk.js"), Buffer.from(source)).runInThisContext()(true)()).toBe(2);
	cache.compile(folder.path("other.js"), Buffer.from("7"));
	cache.save();
	const after = readFileSync(folder.path("check.cache"), "latin1");
	expect([after.includes("other.js"), after.includes(stored)]).toEqual([true, true]);
});
