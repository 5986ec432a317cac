import { setImmediate } from "node:timers/promises";
import { PNG } from "pngjs";
import { createConnection } from "vscode-languageserver/node";
import { nodeFileSystem } from "../files/node-file-system";
import { serve } from "./serve";

/** Runs the language server in this process, over standard input and output unless it was given Node's IPC. */
export function serveOnNode(rulesPage: URL): void {
	const connection = process.argv.includes("--node-ipc")
		? createConnection()
		: createConnection(process.stdin, process.stdout);
	serve(connection, {
		disk: nodeFileSystem,
		rulesPage: rulesPage.href,
		nextTurn: setImmediate,
		decodeImage: async (bytes) => PNG.sync.read(Buffer.from(bytes)),
	});
}
