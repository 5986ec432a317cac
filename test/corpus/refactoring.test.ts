import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, test } from "vitest";
import * as trials from "../core/refactor/trials";
import { CORPUS } from "./posable-exports";

const names = globSync("*/*/*.json", { cwd: CORPUS }).sort();

describe.each(names)("%s", (name) => {
	const text = readFileSync(join(CORPUS, name), "utf8");
	const json = JSON.parse(text);
	const seed = names.indexOf(name) + Number(process.env.SEED ?? 0);

	if (!name.startsWith("4.3")) test("poses the same in each later version", () => trials.tryUpgrades(text));

	test("poses the same after other edits", () => {
		const choose = trials.chooser(seed);
		trials.tryRetime(text, choose);
		if (trials.meshesOf(json).length > 0) { trials.tryAddVertex(text, choose); trials.tryRemoveVertex(text, choose); }
		if (json.bones.length > 1) { trials.tryInsertBone(text, choose); trials.tryMoveBone(text, choose); }
		trials.tryInsertSlot(text, choose); trials.tryMoveSlot(text, choose);
		for (const parts of trials.partsOf(json)) trials.tryDelete(text, choose(parts));
	});
});
