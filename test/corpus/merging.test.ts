import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { binary, mergeRigs } from "../../core";
import { merged } from "../core/merge/merging";
import { expectSamePoses, play } from "../core/refactor/judge";
import { changed, handEdited } from "../support/hand-edited";
import { newExport } from "../support/new-export";
import { CORPUS } from "./posable-exports";

const RUNS = Number(process.env.FUZZ_RUNS ?? 0);
const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();
const read = (name: string) => readFileSync(join(CORPUS, name), "utf8");

// Most rigs are there in several versions, which take turns.
const oneOfEach = [...new Set(names.map((name) => basename(name)))].map((rig, turn) => {
	const versions = names.filter((name) => basename(name) === rig);
	return versions[turn % versions.length];
});
const cases = (RUNS > 0 ? names : oneOfEach).flatMap((name, at) =>
	Array.from({ length: RUNS || 1 }, (_, run) => [name, at + run * 101]),
);

test.each(cases)("hand edits to %s survive new export %i", (name, seed) => {
	const base = read(name);
	const [edited, exported] = [handEdited(base, seed), newExport(base, seed).text];
	const [ours, theirs] = seed % 2 ? [edited, exported] : [exported, edited];
	const { text, conflicts, sideEffects } = merged(base, ours, theirs);
	expect([...conflicts, ...sideEffects]).toEqual([]);
	// The same export, had the artist made the edits.
	expectSamePoses(play(newExport(edited, seed).text), play(text));
});

test("an unchanged side gives the other byte for byte, and an edit changes nothing else of an export", () => {
	const [base, exported] = [read("4.1/goblins/goblins-pro.json"), read("4.2/goblins/goblins-pro.json")];
	expect(merged(base, base, exported).text).toBe(exported);
	expect(merged(base, exported, base).text).toBe(exported);
	const edit = (text) => text.replace('{ "name": "root" }', '{ "name": "root", "x": 1.50 }');
	expect(edit(base)).not.toBe(base);
	expect(merged(base, edit(base), exported).text).toBe(edit(exported));
});

test("hand edits to a 3.8 rig go onto the artist's export for 4.3", () => {
	const [base, exported] = [read("3.8/goblins/goblins-pro.json"), read("4.3/goblins/goblins-pro.json")];
	const edited = changed(base, ({ animations }) => Object.assign(animations, { stroll: animations.walk }));
	const { text, conflicts, sideEffects } = merged(base, edited, exported);
	expect(conflicts).toEqual([]);
	expect(sideEffects).toContain("Our rig is upgraded from Spine 3.8 to 4.3.");
	expectSamePoses(play(exported), play(text));
	expect(play(text).data.findAnimation("stroll").duration).toBe(1);
});

test("the rounding of a JSON export is no change from its binary", () => {
	const json = read("4.2/goblins/goblins-pro.json");
	const { text: decoded } = binary.decode(readFileSync(join(CORPUS, "4.2/goblins/goblins-pro.skel")));
	const edited = changed(json, ({ bones, skins, animations }) => {
		bones[1].x += 3;
		skins[0].attachments["left-hand-item"].spear.vertices[2] += 7;
		animations.walk.attachments.default["right-hand-item"].dagger.deform[1].vertices[0] += 8;
	});
	const ontoBinary = merged(json, edited, decoded);
	expect(ontoBinary.conflicts).toEqual([]);
	expect(ontoBinary.json.bones[1].x).toBe(JSON.parse(edited).bones[1].x);
	expect(ontoBinary.json.skins[0].attachments["left-hand-item"].spear.vertices).toEqual(
		JSON.parse(edited).skins[0].attachments["left-hand-item"].spear.vertices,
	);
	expect(merged(decoded, json, newExport(json, 1).text).conflicts).toEqual([]);
	const disputed = changed(decoded, ({ bones }) => Object.assign(bones[1], { x: 9 }));
	expect(merged(json, edited, disputed).places).toEqual(["/bones/hip/x"]);
});

test("a rig is not merged with another, even one that has it for a rider", () => {
	const [base, other] = [read("4.2/spineboy/spineboy-pro.json"), read("4.2/raptor/raptor-pro.json")];
	expect(mergeRigs({ base, ours: base, theirs: other }).refusal).toMatch(/^Their rig and the base are not versions/);
});
