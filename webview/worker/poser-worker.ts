import type { Reply } from "../../core/protocol/panel-messages";
import type { RuntimeVersion } from "../../core/protocol/version";
import type { Poser } from "../../runtime/poser";
import { PendingCalls } from "../pending-calls";
import { bundleUrl } from "./bundle-url";
import type { PoserCall } from "./serve-poser";

/** Generous, because ending a slow but healthy runtime on a busy machine is worse than waiting. */
const PATIENCE_SECONDS = 10;

/** A job may go through every frame of a very large rig. */
const JOB_PATIENCE_SECONDS = 120;

/** A `Poser` in a Web Worker, with a watchdog that ends it when it stops answering. */
export class PoserWorker {
	private readonly calls = new PendingCalls();
	private watchdog: number | undefined;
	private causeOfDeath: Error | undefined;

	static async start(version: RuntimeVersion, patience = PATIENCE_SECONDS): Promise<PoserWorker> {
		return new PoserWorker(version, await bundleUrl(`spine-${version}.js`, `The Spine ${version} runtime`), patience);
	}

	/** For one job, with whose signal it ends. */
	static async startFor(job: AbortSignal, version: RuntimeVersion): Promise<PoserWorker> {
		const poser = await PoserWorker.start(version, JOB_PATIENCE_SECONDS);
		const end = (): void => poser.end("Its work is done.");
		if (job.aborted) end();
		else job.addEventListener("abort", end);
		return poser;
	}

	private readonly worker: Worker;

	private constructor(
		readonly version: RuntimeVersion,
		private readonly scriptUrl: string,
		private readonly patience: number,
	) {
		this.worker = new Worker(scriptUrl);
		this.worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
			this.calls.settle(data);
			this.resetWatchdog();
		});
		this.worker.addEventListener("error", (event) => this.end(`It crashed: ${event.message}`));
	}

	get alive(): boolean {
		return this.causeOfDeath === undefined;
	}

	call<Method extends keyof Poser>(
		method: Method,
		...args: Parameters<Poser[Method]>
	): Promise<ReturnType<Poser[Method]>> {
		if (this.causeOfDeath) return Promise.reject(this.causeOfDeath);
		return this.calls.start((id) => {
			this.worker.postMessage({ id, method, args } satisfies PoserCall);
			if (this.calls.size === 1) this.resetWatchdog();
		});
	}

	end(reason: string): void {
		this.causeOfDeath = new Error(reason);
		this.worker.terminate();
		URL.revokeObjectURL(this.scriptUrl);
		this.calls.rejectAll(this.causeOfDeath);
		this.resetWatchdog();
	}

	private resetWatchdog(): void {
		window.clearTimeout(this.watchdog);
		if (this.calls.size === 0) return;
		this.watchdog = window.setTimeout(
			() => this.end(`It gave no answer for ${this.patience} seconds and was stopped; the next edit restarts it.`),
			this.patience * 1000,
		);
	}
}
