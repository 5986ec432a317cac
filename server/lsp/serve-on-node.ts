import { setImmediate } from "node:timers/promises";
import {
	type Connection,
	type ConnectionOptions,
	createConnection,
	type Message,
	type MessageReader,
	StreamMessageWriter,
} from "vscode-languageserver/node";
import { nodeFileSystem } from "../files/node-file-system";
import { replaceFile } from "../files/replace-file";
import { serve } from "./serve";
import { threadedDecoder } from "./threaded-decoder";

/** Runs the language server in this process, over standard input and output unless it was given Node's IPC. */
export function serveOnNode(rulesPage: URL, imageThread: string): void {
	serve(connect, {
		disk: nodeFileSystem,
		replaceFile,
		rulesPage: rulesPage.href,
		nextTurn: setImmediate,
		decodeImage: threadedDecoder(imageThread),
	});
}

function connect(options: ConnectionOptions): Connection {
	if (process.argv.includes("--node-ipc")) return createConnection(options);
	// The library ends the process with its input only when it is given the stream itself.
	const input = process.stdin as unknown as MessageReader;
	return createConnection(input, new WholeMessageWriter(process.stdout), options);
}

/** The library's own writer sends a header and its body apart, and each write wakes the client. */
class WholeMessageWriter extends StreamMessageWriter {
	constructor(private readonly output: NodeJS.WritableStream) {
		super(output);
	}

	override async write(message: Message): Promise<void> {
		const body = JSON.stringify(message);
		this.output.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
	}
}
