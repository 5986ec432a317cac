import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "vitest";
import { expectPlaysAlike, momentsOf, olderThan } from "../core/refactor/downgrade-judge";
import { edit, play, playOriginal } from "../core/refactor/judge";
import { posableExports } from "./posable-exports";

const all = posableExports("json");
const isLong = Number(process.env.FUZZ_RUNS) > 0;
// Most rigs are there in several versions, and the newest goes through every step. FUZZ_RUNS takes them all, closely.
const newest = [...new Map(all.map((it) => [basename(it.name), it])).values()];

test.each(isLong ? all : newest)(
	"$name plays alike in older versions, without physics",
	({ path, version }) => {
		const text = readFileSync(path, "utf8");
		const before = playOriginal(text);
		const moments = momentsOf(before, isLong ? 24 : 4, isLong && before.data.skins.length < 5);
		for (const to of isLong ? olderThan(version) : ["3.8"]) {
			expectPlaysAlike(before, play(edit(text, { kind: "downgrade", to }).text), moments, 0.5);
		}
	},
	120_000,
);
