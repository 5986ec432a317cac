import type { Lifeline } from "../../core/protocol/lifeline";

/** Lets the client notice this worker's death. Only a secure context has locks. */
export function holdLifeline(worker: DedicatedWorkerGlobalScope): void {
	if (!worker.isSecureContext) return;
	const lock = `rigscope-${crypto.randomUUID()}`;
	void navigator.locks.request(lock, () => {
		worker.postMessage({ jsonrpc: "2.0", method: "$/rigscope/lifeline", params: { lock } } satisfies Lifeline);
		return new Promise(() => {});
	});
}
