import { readFileSync } from "node:fs";
import { test } from "vitest";
import { expectAnyUseToMatchAFreshPreview } from "../preview/random-use";
import { useSession } from "../preview/use-session";
import { posableExports } from "./posable-exports";

const open = useSession();

const exports = posableExports("json").map(({ name, path }) => ({ name, text: readFileSync(path, "utf8") }));
// The outfit has the most ways to go wrong, so a short run takes only the rigs with skins to choose from.
const tried = exports.filter(({ text }) => process.env.FUZZ_RUNS || JSON.parse(text).skins?.length > 2);

test.each(tried)("after any use of $name, the picture is that of a fresh preview", ({ text }) =>
	expectAnyUseToMatchAFreshPreview(open, { files: { "rig.json": text } }, { seed: text.length, runs: 1 }),
);
