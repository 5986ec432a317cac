import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { tryCopyToNewExport } from "../core/refactor/copy-trials";
import { CORPUS } from "./posable-exports";

const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();
const rounds = Number(process.env.FUZZ_RUNS ?? 0);
// Most rigs are there in several versions, which take turns.
const oneOfEach = [...new Set(names.map((name) => basename(name)))].map((rig, turn) => {
	const versions = names.filter((name) => basename(name) === rig);
	return versions[(turn + 2) % versions.length];
});

test.each(rounds > 0 ? names : oneOfEach)("the animations of %s pose as meant on a new export", (name) => {
	const text = readFileSync(join(CORPUS, name), "utf8");
	for (let round = 0; round < Math.max(rounds, 1); round++) {
		const { sideEffects } = tryCopyToNewExport(text, names.indexOf(name) + round * names.length);
		expect(sideEffects).toEqual([]);
	}
});
