import { spawn } from "node:child_process";
import {
	CancellationTokenSource,
	createMessageConnection,
	StreamMessageReader,
	StreamMessageWriter,
} from "vscode-languageserver/node";
import { inProject } from "../../scripts/project-root";

/** The built language server in a process of its own, with one rig open and checked. */
export async function startServer(uri, text) {
	const child = spawn(process.execPath, [inProject("dist/server.js"), "--stdio"], {
		stdio: ["pipe", "pipe", "inherit"],
	});
	const reader = new StreamMessageReader(child.stdout);
	// If the server is stopped in the middle of a message, this timer would keep the bench alive.
	reader.partialMessageTimeout = 0;
	const connection = createMessageConnection(reader, new StreamMessageWriter(child.stdin));
	let version = 1;
	let arrived = () => {};
	const diagnostics = () =>
		new Promise((resolve) => {
			arrived = resolve;
		});
	connection.onNotification("textDocument/publishDiagnostics", (params) => params.version === version && arrived());
	connection.onRequest(() => null);
	connection.listen();
	const workspace = { didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true } };
	await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: { workspace } });
	await connection.sendNotification("initialized", {});
	connection.sendNotification("textDocument/didOpen", {
		textDocument: { uri, version, languageId: "spine-json", text },
	});
	await diagnostics();
	// This waits until the motion has been judged too.
	await connection.sendRequest("rigscope/problems", { textDocument: { uri, version } });
	return {
		type(range, typed) {
			const textDocument = { uri, version: ++version };
			connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ range, text: typed }] });
			return diagnostics();
		},
		ask: (method, position) => connection.sendRequest(method, { textDocument: { uri, version }, position }),
		request: (method, params) => connection.sendRequest(method, { textDocument: { uri, version: null }, ...params }),
		askAndCancel(position) {
			const source = new CancellationTokenSource();
			connection.sendRequest("textDocument/hover", { textDocument: { uri }, position }, source.token).catch(() => {});
			source.cancel();
		},
		stop: () => child.kill(),
	};
}
