import type { BaselineFile } from "./baseline-file";
import type { Outcome } from "./check-results";
import { CheckRun, type RunOptions } from "./check-run";
import type { Input } from "./find-inputs";

/** What each thread of a check is given. */
export interface SharedWork {
	readonly batches: readonly (readonly Input[])[];
	readonly flags: RunOptions;
	/** Holds how many batches have been taken, in memory that the threads share. */
	readonly taken: Int32Array;
}

export interface Batch {
	readonly index: number;
	readonly outcomes: readonly Outcome[];
}

/** Takes the next batch until none is left. What a thread skips as seen, it has thus told in an earlier batch. */
export async function checkBatches(
	{ batches, flags, taken }: SharedWork,
	baseline: BaselineFile | undefined,
	tell: (batch: Batch) => void,
): Promise<void> {
	const outcomes: Outcome[] = [];
	const run = new CheckRun(flags, baseline, (outcome) => outcomes.push(outcome));
	for (let index = Atomics.add(taken, 0, 1); index < batches.length; index = Atomics.add(taken, 0, 1)) {
		for (const input of batches[index] ?? []) await run.check(input);
		tell({ index, outcomes: outcomes.splice(0) });
	}
}
