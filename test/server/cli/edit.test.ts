import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { REFACTORINGS } from "../../../core/refactor/registry";
import { scratchFolder } from "../scratch-folder";
import { runCli } from "./run-cli";

const RIG = '{ "skeleton": { "spine": "4.2.00" },\r\n"bones": [ { "name": "root" } ] }';
const rename = (old, name) => JSON.stringify({ kind: "rename", part: { kind: "bone", name: old }, name });

test("edit applies intents in turn, from arguments and from files", () => {
	const folder = scratchFolder({ "rig.json": RIG, "more.json": `\ufeff[${rename("a", "b")}, ${rename("b", "c")}]` });
	const run = runCli(folder, ["edit", "rig.json", rename("root", "a"), "@more.json", "-o", "out.json"]);
	expect(run).toEqual({ status: 0, stdout: "", stderr: "" });
	expect([folder.read("rig.json"), folder.read("out.json")]).toEqual([RIG, RIG.replace("root", "c")]);
});

test.each([
	[[rename("root", "a"), rename("root", "b")], /^rigscope: rig.json: Intent 2: There is no bone "root"/],
	[[rename("root", "a").replace('"part"', '"prat"')], /no field "prat". Did you mean "part"/],
	[["{kind: rename}"], /intent 1 is neither @FILE nor JSON/],
	[["@none.json"], /none.json: no such file/],
	[[], /at least one intent/],
])("edit %j exits 2 with one line, and writes nothing", (intents, reason) => {
	const folder = scratchFolder({ "rig.json": RIG });
	const { status, stderr } = runCli(folder, ["edit", "rig.json", ...intents, "-o", "out.json"]);
	expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(reason)]]);
	expect(existsSync(folder.path("out.json"))).toBe(false);
});

test("edit --list prints every intent with its fields", () => {
	const entries = runCli(scratchFolder(), ["edit", "--list"]).stdout.split("\n\n").slice(0, -1);
	expect(entries.map((entry) => entry.match(/(?<=^( {2})?)\w+(?=\??:)/gm))).toEqual(
		REFACTORINGS.map(({ kind, schema }) => [kind, ...Object.keys(schema.entries)]),
	);
});
