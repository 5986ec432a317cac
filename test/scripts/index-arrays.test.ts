import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { indexArrays } from "../../scripts/build/index-arrays";
import { inProject } from "../../scripts/project-root";
import { scratchFolder } from "../server/scratch-folder";

test.each([
	["a loop", "for (const n of [1, 2]) seen.push(n);"],
	["a loop that adds to its list", "const list = [1]; for (const n of list) if (n < 4) seen.push(list.push(n + 1));"],
	["a loop whose list is replaced", "let list = [1, 2]; for (const n of list) { list = []; seen.push(n); }"],
	["nested loops", "for (const row of [[1, 2], [3]]) for (const n of row) seen.push(n);"],
	["a label", "rows: for (const row of [[1, 2], [3]]) for (const n of row) { seen.push(n); continue rows; }"],
	["a loop after else", "if (seen.length) seen.pop(); else for (const n of [1]) seen.push(n); seen.push(2);"],
	["a closure", "const later = []; for (const n of [1, 2]) later.push(() => n); seen.push(later.map((f) => f()));"],
	["a name declared again in the body", "for (const n of [1]) { const n = 2; seen.push(n); }"],
	["a list that tests with in", 'for (const n of "a" in { a: 1 } ? [1] : []) seen.push(n);'],
	["entries", 'for (const [index, name] of ["a", "b"].entries()) seen.push(index, name);'],
	["comments, and text beyond ASCII", '// 😀 °\nfor (const name of // é\n["😀"]) // °\nseen.push(name, "°");'],
	["a pattern with gaps and defaults", "const list = [1, 2]; const [, b, c = 3, , e] = list; seen.push(b, c, e);"],
	["a nested pattern", "const [[a], { b }] = [[1], { b: 2 }] as const; seen.push(a, b);"],
	["a pattern for a parameter", "const first = ([a]: readonly number[] = [7]) => a; seen.push(first(), first([1]));"],
])("%s is indexed, and does the same", async (_, statements) => {
	const { plain, indexed } = await builtBothWays(statements);
	expect(indexed).not.toMatch(/ of |(const |\()\[[^\]]*\] = /);
	expect(indexed).not.toBe(plain);
	expect(run(indexed)).toEqual(run(plain));
});

test.each([
	["a Set", "for (const n of new Set([1])) seen.push(n); const [first] = new Set([2]); seen.push(first);"],
	["a Map's entries", "for (const entry of new Map([[1, 2]]).entries()) seen.push(entry);"],
	["a string", 'for (const character of "😀") seen.push(character);'],
	["an array or a Set", "for (const n of seen.length ? [1] : new Set([2])) seen.push(n);"],
	["an array that may be any iterable", "const list = [1] as Iterable<number>; for (const n of list) seen.push(n);"],
	["a value of no known type", "const list: any = new Set([1]); for (const n of list) seen.push(n);"],
	["a pattern with a rest", "const [a, ...rest] = [1, 2, 3]; seen.push(a, rest);"],
	["a loop that awaits", "seen.push(async () => { for await (const n of [Promise.resolve(1)]) seen.push(n); });"],
	["a loop over a variable from outside", "let n = 0; for (n of [1, 2]); seen.push(n);"],
])("%s is left alone", async (_, statements) => {
	const { plain, indexed } = await builtBothWays(statements);
	expect(indexed).toBe(plain);
});

test("the release is built with it", () => {
	expect(readFileSync(inProject("dist/server.js"), "utf8").includes("$index<$list.length")).toBe(true);
});

async function builtBothWays(statements) {
	const folder = scratchFolder({
		"tsconfig.json": '{ "compilerOptions": { "target": "ES2023", "lib": ["ES2023"], "types": [] } }',
		"main.ts": `declare const seen: unknown[];\n${statements}`,
	});
	const builtWith = async (plugins) =>
		(await build({ entryPoints: [folder.path("main.ts")], write: false, plugins })).outputFiles[0].text;
	return { plain: await builtWith([]), indexed: await builtWith([indexArrays(folder.path("tsconfig.json"))]) };
}

function run(script) {
	const seen = [];
	new Function("seen", script)(seen);
	return seen;
}
