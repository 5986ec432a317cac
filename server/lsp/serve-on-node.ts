import { setImmediate } from "node:timers/promises";
import { type Connection, type ConnectionOptions, createConnection } from "vscode-languageserver/node";
import { decodeImage } from "../files/decode-image";
import { nodeFileSystem } from "../files/node-file-system";
import { replaceFile } from "../files/replace-file";
import { serve } from "./serve";

/** Runs the language server in this process, over standard input and output unless it was given Node's IPC. */
export function serveOnNode(rulesPage: URL): void {
	const connect = (options: ConnectionOptions): Connection =>
		process.argv.includes("--node-ipc")
			? createConnection(options)
			: createConnection(process.stdin, process.stdout, options);
	serve(connect, {
		disk: nodeFileSystem,
		replaceFile,
		rulesPage: rulesPage.href,
		nextTurn: setImmediate,
		decodeImage,
	});
}
