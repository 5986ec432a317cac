import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { JsonDocument } from "../../../core/json/json-document";
import { NameTable } from "../../../core/json/name-table";
import { PlainScanner } from "../../../core/json/plain-scanner";
import { plainValue } from "../../../core/json/plain-value";
import { Tape } from "../../../core/json/tape";
import { NO_NAME } from "../../../core/json/tape-layout";
import { inProject } from "../../../scripts/project-root";

const runs = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
const value = fc.jsonValue({ maxDepth: 4, stringUnit: fc.constantFrom(...'ab名字\u{1f98a}"\\/\n\u0001\u007f') });
const json = fc.tuple(value, fc.nat(2)).map(([inside, gap]) => JSON.stringify([inside], null, gap));

function takenOf(text) {
	const names = new NameTable();
	return new PlainScanner(new Tape(text, names.names), names).takeContainer(NO_NAME, 0, 0);
}

test("takes all of any JSON, whatever its names and escapes", () => {
	fc.assert(
		fc.property(json, (text) => takenOf(text) === text.length),
		runs,
	);
});

test("finds where each name is written, whatever its escapes", () => {
	const members = (node) => [...node.members(), ...node.children().flatMap(members)];
	fc.assert(
		fc.property(json, (text) => {
			for (const { name, nameSpan } of members(new JsonDocument(text).root))
				expect(text.slice(nameSpan.start, nameSpan.end)).toBe(JSON.stringify(name));
		}),
		runs,
	);
});

test.each([
	['{ "x": 0, "" : 1 }', '""'],
	['{ "x": 0, "a" /* "b" */ : 1 }', '"a"'],
	['{ "x": 0, "a": // "\n1 }', '"a"'],
	['{ "x": 0, "a" 1 }', '"a"'],
	['{ "x": 0, a: 1 }', "a"],
	[`{ "x": 0, 'a': 1 }`, "'a'"],
])("finds the last name in %j", (text, written) => {
	const start = text.indexOf(written);
	expect(new JsonDocument(text).root.members().at(-1).nameSpan).toEqual({ start, end: start + written.length });
});

test.each(['{"a":1,"a":2}', '{"a":1,"\\u0061":2}', '[{"名":1,"名":2}]'])("leaves the repeated name in %s", (text) => {
	expect(takenOf(text)).toBe(0);
	expect(new JsonDocument(text).repeatedMembers).toHaveLength(1);
});

test("where WebAssembly is forbidden, a text with all its brackets is read the same", () => {
	const entryPoints = [inProject("core/json/json-document.ts")];
	const [{ text: bundle }] = buildSync({ entryPoints, bundle: true, globalName: "json", write: false }).outputFiles;
	// The scanner is decoded for each try to start it.
	const decode = vi.fn(atob);
	const forbidding = { contextCodeGeneration: { wasm: false } };
	const without = runInNewContext(`${bundle}; json`, { atob: decode, TextEncoder }, forbidding);
	const outline = (node) => [
		node.key,
		node.kind,
		node.fullSpan,
		node.damaged,
		node.number,
		node.string,
		node.children(true).map(outline),
	];
	const scrap = fc.constantFrom("", "", ...",:-.e0 a");
	fc.assert(
		fc.property(json, fc.nat(), scrap, (valid, place, inserted) => {
			const at = place % valid.length;
			const text = valid.slice(0, at) + inserted + valid.slice(at);
			const [found, expected] = [without.JsonDocument, JsonDocument].map((Document) => {
				const { root, errors, repeatedMembers } = new Document(text);
				return [outline(root), errors, repeatedMembers];
			});
			expect(JSON.stringify(found)).toBe(JSON.stringify(expected));
		}),
		runs,
	);
	expect(decode).toHaveBeenCalledOnce();
});

test.each([
	["denser than any export", JSON.stringify(Array.from({ length: 3000 }, () => [[], {}, [1], [0, ""]]))],
	[
		"with more names than its tables",
		JSON.stringify(Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`n${at}`, { a: at }]))),
	],
	["too long to share an instance", JSON.stringify({ é: "ü".repeat(1_100_000), after: [1.5, -2] })],
])("reads a text %s", (_, text) => {
	const { root, errors, repeatedMembers } = new JsonDocument(text);
	expect([errors, repeatedMembers]).toEqual([[], []]);
	expect(JSON.stringify(plainValue(root))).toBe(text);
});
