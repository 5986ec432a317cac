import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { test } from "vitest";
import * as trials from "../core/refactor/animation/trials";
import { chooser } from "../core/refactor/trials";
import { CORPUS } from "./posable-exports";

const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();

// Most rigs are there in several versions, which take turns. With FUZZ_RUNS, every file has that many animations tried.
const oneOfEach = [...new Set(names.map((name) => basename(name)))].map((rig, turn) => {
	const versions = names.filter((name) => basename(name) === rig);
	return versions[turn % versions.length];
});

test.each(trials.RUNS > 1 ? names : oneOfEach)("an animation of %s poses as meant after each edit", (name) => {
	const json = JSON.parse(readFileSync(join(CORPUS, name), "utf8"));
	const choose = chooser(names.indexOf(name));
	const played = new Set(json.constraints?.map(({ animation }) => animation));
	const animations = new Set(Object.keys(json.animations).filter((animation) => !played.has(animation)));
	for (let run = 0; run < trials.RUNS && animations.size > 0; run++) {
		const animation = choose([...animations]);
		animations.delete(animation);
		trials.tryEach(trials.withOnly(json, animation), animation, choose, oneOfEach.indexOf(name));
	}
});
