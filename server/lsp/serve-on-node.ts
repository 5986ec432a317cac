import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import {
	type Connection,
	type ConnectionOptions,
	createConnection,
	type Message,
	type MessageReader,
	StreamMessageWriter,
} from "vscode-languageserver/node";
import type { Pixels } from "../../core/protocol/pixels";
import { nodeFileSystem } from "../files/node-file-system";
import { replaceFile } from "../files/replace-file";
import { serve } from "./serve";

/** Runs the language server in this process, over standard input and output unless it was given Node's IPC. */
export function serveOnNode(rulesPage: URL, imageThread: string): void {
	serve(connect, {
		disk: nodeFileSystem,
		replaceFile,
		rulesPage: rulesPage.href,
		nextTurn: setImmediate,
		decodeImage: (bytes) => decodeInThread(imageThread, bytes),
	});
}

/** A page of 4,096 pixels a side takes a second, in which typing must still be answered. */
async function decodeInThread(script: string, bytes: Uint8Array): Promise<Pixels> {
	const [answer] = await once(new Worker(script, { workerData: bytes }), "message");
	if (typeof answer === "string") throw new Error(answer);
	return answer;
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
