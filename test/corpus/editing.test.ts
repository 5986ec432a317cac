import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { RigDocument } from "../../core/document/rig-document";
import { formatDocument } from "../../core/features/format-document";
import { findHighlights } from "../../core/features/navigation";
import { JsonDocument } from "../../core/json/json-document";
import { applyEdits } from "../../core/text/apply-edits";
import { renameEverything } from "../core/features/rename-everything";
import { CORPUS, posableExports } from "./posable-exports";

const read = (name) => readFileSync(join(CORPUS, name), "utf8");
const format = (text) => applyEdits(text, formatDocument(new JsonDocument(text)));
const PRETTY = globSync("*/*/*.json", { cwd: CORPUS }).filter((name) => read(name).includes("\n"));

test.each(PRETTY)("the formatter restores %s from one line, byte for byte", (name) => {
	const text = read(name);
	expect(formatDocument(new JsonDocument(text))).toEqual([]);
	expect(format(text.replace(/\n\t*/g, "")) === text).toBe(true);
});

const RENAMED = process.env.FUZZ_RUNS
	? /^4\.2.(goblins|raptor|spineboy).*-pro|^4\.3.goblins/
	: /^4\.[23].goblins.*-pro/;

test.each(posableExports("json").filter(({ name }) => RENAMED.test(name)))(
	"no rename changes the check or a pose of $name",
	({ name, version, atlas }) => {
		expect(renameEverything(read(name), version, atlas)).toBeGreaterThan(60);
	},
	300_000,
);

test('4 of the places that say "head" in goblins are the slot', () => {
	const { rig } = new RigDocument(read("4.2/goblins/goblins-pro.json"));
	expect(findHighlights(rig, rig.slots.get("head").node.member("name").start)).toHaveLength(4);
});
