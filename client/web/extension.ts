import { type ExtensionContext, Uri, workspace } from "vscode";
import {
	BrowserMessageReader,
	BrowserMessageWriter,
	LanguageClient,
	type MessageTransports,
} from "vscode-languageclient/browser";
import type { Lifeline } from "../../core/protocol/lifeline";
import { startExtension } from "../start-extension";

export { stopExtension as deactivate } from "../start-extension";

/** On the web, the server is a worker. */
export function activate(context: ExtensionContext): void {
	const bundle = Uri.joinPath(context.extensionUri, "dist", "web", "server.js");
	let blobUrl: string | undefined;
	let worker: Worker | undefined;
	const startWorker = async (): Promise<MessageTransports> => {
		// The extension's own address may be of a scheme or an origin that no worker can be started from.
		blobUrl ??= URL.createObjectURL(
			new Blob([(await workspace.fs.readFile(bundle)).slice()], { type: "text/javascript" }),
		);
		worker?.terminate();
		worker = new Worker(blobUrl, { name: "Rigscope" });
		// VS Code wraps `Worker`, so the client would not know one for what it is.
		return { reader: new WorkerReader(worker), writer: new BrowserMessageWriter(worker) };
	};
	startExtension(context, (id, name, options) => new LanguageClient(id, name, startWorker, options));
}

/** Closes when its worker dies, as a process's pipe does. The language client then starts another. */
class WorkerReader extends BrowserMessageReader {
	constructor(worker: Worker) {
		super(worker);
		worker.addEventListener("message", ({ data }: MessageEvent<Lifeline | { readonly method?: undefined }>) => {
			if (data.method === "$/rigscope/lifeline") void navigator.locks.request(data.params.lock, () => this.fireClose());
		});
	}
}
