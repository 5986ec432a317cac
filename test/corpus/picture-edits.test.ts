import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { bench, TRIALS } from "../core/refactor/picture/trials";
import { CORPUS } from "./posable-exports";

const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();
const judged = new Map<string, number>();

// Each edit checks and loads the whole export again, so a rig gets a vertex drag and a third of the other trials.
test.each(names)("%s is edited from the picture as its official runtime has it", (name) => {
	const index = names.indexOf(name);
	const rig = bench(readFileSync(join(CORPUS, name), "utf8"), index);
	const [first, ...others] = Object.keys(TRIALS);
	for (const trial of [first, ...others.filter((_, at) => (at + index) % 3 === 0)]) {
		if (TRIALS[trial](rig)) judged.set(trial, (judged.get(trial) ?? 0) + 1);
	}
});

test("each trial found something to edit in several exports", () => {
	for (const trial of Object.keys(TRIALS)) expect(judged.get(trial), trial).toBeGreaterThan(2);
});
