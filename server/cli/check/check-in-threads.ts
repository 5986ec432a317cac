import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { BaselineFile } from "./baseline-file";
import { type Batch, checkBatches, type SharedWork } from "./check-batches";
import type { Outcome } from "./check-results";
import type { Input } from "./find-inputs";

/** Few enough that the threads end together, and enough that the rigs of one atlas mostly stay together. */
const BATCH_SIZE = 8;

/**
 * Checks inputs in this thread and some more, and tells the outcomes of each batch in the order of the inputs, with how
 * many inputs are done.
 */
export async function checkInThreads(
	inputs: readonly Input[],
	flags: SharedWork["flags"],
	baseline: BaselineFile | undefined,
	tell: (outcomes: readonly Outcome[], done: number) => void,
	threads: { readonly count: number; readonly script?: string },
): Promise<void> {
	const batches = Array.from({ length: Math.ceil(inputs.length / BATCH_SIZE) }, (_, index) =>
		inputs.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
	);
	const work: SharedWork = { batches, flags, taken: new Int32Array(new SharedArrayBuffer(4)) };
	const waiting = new Map<number, readonly Outcome[]>();
	let told = 0;
	const take = ({ index, outcomes }: Batch): void => {
		if (index >= told) waiting.set(index, outcomes);
		for (let next = waiting.get(told); next; next = waiting.get(told)) {
			waiting.delete(told++);
			tell(next, Math.min(told * BATCH_SIZE, inputs.length));
		}
	};

	const script = threads.script ?? join(__dirname, "check-thread.cjs");
	const others = Array.from({ length: threads.count - 1 }, () => runThread(script, work, take));
	await Promise.all([checkBatches(work, baseline, take), ...others]);
	// Only a thread that was lost, as for want of memory, leaves anything to do.
	work.taken[0] = told;
	await checkBatches(work, baseline, take);
}

async function runThread(script: string, workerData: SharedWork, take: (batch: Batch) => void): Promise<void> {
	await new Promise((resolve) => {
		new Worker(script, { workerData }).on("message", take).on("error", resolve).on("exit", resolve);
	}).catch(() => undefined);
}
