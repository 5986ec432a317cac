import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { Inbox } from "../../../server/lsp/inbox";

test("of edits and hovers that arrive together, cancelled hovers never run, and work waits for the last edit", async () => {
	const input = new PassThrough();
	const inbox = new Inbox({ handleMessage: (message, next) => next(message) }, setImmediate);
	const connection = createMessageConnection(input, new PassThrough(), undefined, { messageStrategy: inbox });
	onTestFinished(() => connection.dispose());
	const done = [];
	connection.onRequest("hover", (_, token) => token.isCancellationRequested || done.push("hover"));
	const caughtUp = new Promise((resolve) => {
		connection.onNotification("edit", ({ version }) => {
			done.push(version);
			if (version === 1) resolve(inbox.catchUp());
		});
	});
	connection.listen();

	const messages = [1, 2, 3].flatMap((id) => [
		{ method: "edit", params: { version: id } },
		{ id, method: "hover", params: {} },
		{ method: "$/cancelRequest", params: { id: id === 2 ? 0 : id } },
	]);
	const bodies = messages.map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
	input.write(bodies.map((body) => `Content-Length: ${body.length}\r\n\r\n${body}`).join(""));
	await caughtUp;
	expect(done).toEqual([1, 2, "hover", 3]);
});
