import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { nodeOptions } from "../../scripts/build/targets";
import { inProject } from "../../scripts/project-root";
import { everything } from "../fixtures/everything";

/** For each version. `MUTANTS=25000` makes the long run. */
const MUTANTS = Number(process.env.MUTANTS ?? 100);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
/** A mutant takes milliseconds, so this much silence means that the runtime will never return. */
const SILENCE_LIMIT = 30_000;
const JUDGE = inProject(".cache/judge-mutants.cjs");

beforeAll(() => build({ ...nodeOptions, entryPoints: ["test/differential/judge-mutants.ts"], outfile: JUDGE }));

/** Judges mutants until they are done or one kills the process. */
async function judge(version, first, count, tally) {
	const env = { RIG: JSON.stringify(everything(version)) };
	const child = spawn(process.execPath, ["--max-old-space-size=256", JUDGE, version, first, count], {
		env,
		stdio: ["ignore", "pipe", "ignore"],
	});
	const closed = once(child, "close");
	const watchdog = setTimeout(() => child.kill("SIGKILL"), SILENCE_LIMIT);
	let last = { seed: first, mutant: "the start" };
	for await (const line of createInterface(child.stdout)) {
		watchdog.refresh();
		const said = JSON.parse(line);
		if (said.gap) tally.gaps.push(said.gap);
		else {
			last = said;
			tally[said.hasError ? "withError" : "clean"]++;
		}
	}
	const [code] = await closed;
	clearTimeout(watchdog);
	if (code !== 0) tally.gaps.push(`${last.mutant}: it, or the check of the next, never returned`);
	return last.seed + 1;
}

test.each(["4.0", "4.1", "4.2", "4.3"])(
	"whatever throws, hangs or gives NaN in runtime %s has an error, and is left out of the scene",
	async (version) => {
		const tally = { gaps: [], clean: 0, withError: 0 };
		const end = FIRST_SEED + MUTANTS;
		for (let seed = FIRST_SEED; seed < end && tally.gaps.length < 100; )
			seed = await judge(version, seed, end - seed, tally);
		expect(tally.gaps).toEqual([]);
		// Were nearly every mutant an error, or nearly none, one half of the claim would go untried.
		expect(Math.min(tally.clean, tally.withError)).toBeGreaterThan(MUTANTS / 5);
	},
	3_600_000,
);
