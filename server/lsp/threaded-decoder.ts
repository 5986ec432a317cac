import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Pixels } from "../../core/protocol/pixels";

/** Decodes images in turn, in another thread. A page of 4,096 pixels a side takes a second, in which typing must be answered. */
export function threadedDecoder(script: string): (bytes: Uint8Array) => Promise<Pixels> {
	let idle: Worker | undefined;
	let ending: NodeJS.Timeout | undefined;
	let turn: Promise<unknown> = Promise.resolve();

	async function decode(bytes: Uint8Array): Promise<Pixels> {
		clearTimeout(ending);
		const worker = idle ?? new Worker(script);
		idle = undefined;
		worker.postMessage(bytes);
		const [answer] = await once(worker, "message");
		idle = worker;
		ending = setTimeout(end, IDLE_MILLISECONDS);
		if (typeof answer === "string") throw new Error(answer);
		return answer;
	}

	function end(): void {
		void idle?.terminate();
		idle = undefined;
	}

	return (bytes) => {
		const pixels = turn.then(() => decode(bytes));
		turn = pixels.catch(() => undefined);
		return pixels;
	};
}

/** The frames of a sequence share a thread. Its end then gives the memory back. */
const IDLE_MILLISECONDS = 1000;
