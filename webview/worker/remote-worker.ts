import { type BirpcReturn, createBirpc } from "birpc";

/** The workers' bundles lie beside the panel's, whose address is only known while it first runs. */
const PANEL_URL = (document.currentScript as HTMLScriptElement).src;

export interface Patience {
	readonly seconds: number;
	/** What the user can do once it has run out. */
	readonly advice: string;
}

/** A job may go through every frame of a very large rig. */
export const JOB_PATIENCE: Patience = { seconds: 120, advice: "try again" };

/** A Web Worker that serves `Api`, with a watchdog that ends it when it falls silent. `events` takes what it tells unasked. */
export class RemoteWorker<Api extends object> {
	private readonly worker: Worker;
	private readonly rpc: BirpcReturn<Api, object, false>;
	private callsWaiting = 0;
	private watchdog: number | undefined;
	private causeOfDeath: Error | undefined;

	constructor(
		script: Blob,
		private readonly patience: Patience,
		events: object = {},
		private readonly scriptUrl = URL.createObjectURL(script),
	) {
		const worker = new Worker(scriptUrl);
		worker.addEventListener("error", (event) => this.end(`It crashed: ${event.message}`));
		worker.addEventListener("message", () => this.resetWatchdog());
		this.worker = worker;
		this.rpc = createBirpc<Api, object, false>(events, {
			post: (call: { a: unknown[] }) => worker.postMessage(call, call.a.filter(isArrayBuffer)),
			on: (receive) => worker.addEventListener("message", ({ data }) => receive(data)),
			proxify: false,
			// birpc would time each call, and so count the wait behind earlier ones.
			timeout: -1,
		});
	}

	get alive(): boolean {
		return this.causeOfDeath === undefined;
	}

	/** An argument that is an ArrayBuffer is handed over, and all else is copied. */
	readonly call: BirpcReturn<Api, object, false>["$call"] = (method, ...args) => {
		if (this.causeOfDeath) return Promise.reject(this.causeOfDeath);
		if (++this.callsWaiting === 1) this.resetWatchdog();
		return this.rpc.$call(method, ...args).finally(() => {
			this.callsWaiting--;
			this.resetWatchdog();
		});
	};

	end(reason = "Its work is done."): void {
		this.causeOfDeath = new Error(reason);
		this.worker.terminate();
		URL.revokeObjectURL(this.scriptUrl);
		this.rpc.$close(this.causeOfDeath);
	}

	endWith(job: AbortSignal): this {
		if (job.aborted) this.end();
		else job.addEventListener("abort", () => this.end());
		return this;
	}

	private resetWatchdog(): void {
		window.clearTimeout(this.watchdog);
		if (this.callsWaiting === 0) return;
		const { seconds, advice } = this.patience;
		const reason = `It gave no answer for ${seconds} seconds and was stopped; ${advice}.`;
		this.watchdog = window.setTimeout(() => this.end(reason), seconds * 1000);
	}
}

/** A webview may only start a worker from a blob. `what` names the bundle for people. */
export async function fetchScript(file: string, what: string): Promise<Blob> {
	const response = await fetch(new URL(file, PANEL_URL));
	if (!response.ok) throw new Error(`${what} is missing from this installation.`);
	return response.blob();
}

function isArrayBuffer(value: unknown): value is ArrayBuffer {
	return value instanceof ArrayBuffer;
}
