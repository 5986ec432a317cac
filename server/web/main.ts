import { BrowserMessageReader, BrowserMessageWriter, createConnection } from "vscode-languageserver/browser";
import type { Lifeline } from "../../core/protocol/lifeline";
import { serve } from "../lsp/serve";
import { workerHost } from "./worker-host";

declare const self: DedicatedWorkerGlobalScope;

holdLifeline(self);
serve(
	(options) => createConnection(new BrowserMessageReader(self), new BrowserMessageWriter(self), options),
	workerHost,
);

/** Lets the client notice this worker's death. Only a secure context has locks. */
function holdLifeline(worker: DedicatedWorkerGlobalScope): void {
	if (!worker.isSecureContext) return;
	const lock = `rigscope-${crypto.randomUUID()}`;
	void navigator.locks.request(lock, () => {
		worker.postMessage({ jsonrpc: "2.0", method: "$/rigscope/lifeline", params: { lock } } satisfies Lifeline);
		return new Promise(() => {});
	});
}
