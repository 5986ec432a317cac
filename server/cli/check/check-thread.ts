import { parentPort, workerData } from "node:worker_threads";
import { BaselineFile } from "./baseline-file";
import { checkBatches, type SharedWork } from "./check-batches";

void help(workerData);

async function help(work: SharedWork): Promise<void> {
	const { baseline: path, updateBaseline = false } = work.flags;
	const baseline = path === undefined ? undefined : await BaselineFile.read(path, updateBaseline);
	await checkBatches(work, baseline, (batch) => parentPort?.postMessage(batch));
}
