import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { test } from "vitest";
import * as trials from "../core/refactor/trials";
import { CORPUS } from "./posable-exports";

const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();
const read = (name: string) => readFileSync(join(CORPUS, name), "utf8");

test.each(names.filter((name) => !name.startsWith("4.3")))("%s poses the same in each later version", (name) => {
	trials.tryUpgrades(read(name));
});

// Most rigs are there in several versions, which take turns.
const oneOfEach = [...new Set(names.map((name) => basename(name)))].map((rig, turn) => {
	const versions = names.filter((name) => basename(name) === rig);
	return versions[turn % versions.length];
});

test.each(oneOfEach)("%s poses as before after each kind of edit", (name) => {
	const text = read(name);
	const json = JSON.parse(text);
	const choose = trials.chooser(names.indexOf(name));
	const withMeshes = trials.meshesOf(json).length > 0 ? [trials.tryAddVertex, trials.tryRemoveVertex] : [];
	const withBones = json.bones.length > 1 ? [trials.tryInsertBone, trials.tryMoveBone] : [];
	for (const trial of [trials.tryRetime, ...withMeshes, ...withBones, trials.tryInsertSlot, trials.tryMoveSlot]) {
		trial(text, choose);
	}
	for (const parts of trials.partsOf(json)) trials.tryDelete(text, choose(parts));
	trials.tryDuplicate(text, choose(choose(trials.partsOf(json).filter(([part]) => trials.canBeDuplicated(part)))));
});
