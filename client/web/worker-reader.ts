import { BrowserMessageReader } from "vscode-languageclient/browser";
import type { Lifeline } from "../../core/protocol/lifeline";

/** Closes when its worker dies, as a process's pipe does. The language client then starts another. */
export class WorkerReader extends BrowserMessageReader {
	constructor(worker: Worker) {
		super(worker);
		worker.addEventListener("message", ({ data }: MessageEvent<Lifeline | { readonly method?: undefined }>) => {
			if (data.method === "$/rigscope/lifeline") void navigator.locks.request(data.params.lock, () => this.fireClose());
		});
	}
}
