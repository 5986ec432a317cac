import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { inProject } from "../../../scripts/project-root";
import { keyOf } from "../../../server/files/paths";
import { testedNode } from "../cli/run-cli";
import type { scratchFolder } from "../scratch-folder";

export const WATCHING = {
	workspace: { didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true } },
};
export const PULLING = { textDocument: { diagnostic: {} }, workspace: { diagnostics: { refreshSupport: true } } };
export const ACTING = {
	textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
	workspace: { applyEdit: true },
};

/** Starts the built server over stdio, with the folder as its workspace, and plays its editor. */
export async function startServer(
	folder: ReturnType<typeof scratchFolder>,
	{
		capabilities = {},
		initializationOptions = {},
		command = ["dist/server.js", "--stdio"],
		workspace = ".",
		answer = (_method, _params) => null,
		beforeInitialize = async (_connection) => {},
	} = {},
) {
	const [program, ...args] = command;
	const child = spawn(testedNode, [inProject(program), ...args], { stdio: ["pipe", "pipe", "inherit"] });
	onTestFinished(() => void child.kill());
	const connection = createMessageConnection(child.stdout, child.stdin);

	const received = [];
	let wake = () => {};
	const note = (method, params) => {
		received.push({ method, params });
		wake();
	};
	connection.onNotification(note);
	connection.onRequest((method, params) => {
		note(method, params);
		return answer(method, params);
	});
	connection.listen();
	await beforeInitialize(connection);
	const { capabilities: served } = await connection.sendRequest("initialize", {
		processId: process.pid,
		rootUri: folder.uri(workspace),
		capabilities,
		initializationOptions,
	});
	await connection.sendNotification("initialized", {});

	const versions = new Map();
	const taken = new Set();
	const server = {
		served,
		request: (method, ...params) => connection.sendRequest(method, ...params),
		notify: (method, params) => connection.sendNotification(method, params),
		all: (method) => received.filter((message) => message.method === method).map(({ params }) => params),
		/** The first such message from the server that no earlier call took. */
		async next(method, fits = (_) => true) {
			for (;;) {
				const found = received.find((one) => !taken.has(one) && one.method === method && fits(one.params));
				if (found) {
					taken.add(found);
					return found.params;
				}
				await new Promise((resolve) => {
					wake = resolve;
				});
			}
		},
		/** Waits until a file's latest pushed diagnostics have just these codes. */
		async shows(name, codes) {
			const isFile = ({ uri }) => keyOf(uri) === keyOf(folder.uri(name));
			for (;;) {
				const latest = server.all("textDocument/publishDiagnostics").findLast(isFile);
				const isCurrent = latest && (latest.version === undefined || latest.version === versions.get(name));
				if (isCurrent && latest.diagnostics.map(({ code }) => code).join() === codes.join()) return latest.diagnostics;
				await server.next("textDocument/publishDiagnostics", isFile);
			}
		},
		open(name, languageId = "spine-json", text = folder.read(name)) {
			versions.set(name, 1);
			return server.notify("textDocument/didOpen", { textDocument: { ...server.id(name), languageId, text } });
		},
		/** Replaces `length` characters of one line. */
		edit(name, line, character, length, text) {
			const range = { start: { line, character }, end: { line, character: character + length } };
			return server.change(name, [{ range, text }]);
		},
		change(name, contentChanges) {
			versions.set(name, versions.get(name) + 1);
			return server.notify("textDocument/didChange", { textDocument: server.id(name), contentChanges });
		},
		close: (name) => server.notify("textDocument/didClose", { textDocument: server.id(name) }),
		/** Writes a file and reports it, as an editor's watcher would. */
		save(name, content, type = 1) {
			folder.write(name, content);
			return server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: folder.uri(name), type }] });
		},
		id: (name) => ({ uri: folder.uri(name), version: versions.get(name) ?? null }),
		/** As an editor that has crashed. Gives the exit code. */
		async hangUp() {
			const exit = once(child, "exit");
			child.stdin.end();
			return (await exit)[0];
		},
		async stop() {
			const exit = once(child, "exit");
			await connection.sendRequest("shutdown");
			await connection.sendNotification("exit");
			return (await exit)[0];
		},
	};
	return server;
}
