import { fork } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";
import { inProject } from "../../scripts/project-root";

const CYCLES = 200;
const WARM_UP = 20;
/** Two hundred cycles of the largest rigs would take many minutes, and show nothing more. */
const LARGEST = 3_000_000;

/** The server's memory in MB, as rigs are opened, checked, previewed and closed, each under a name of its own. */
export async function openAndCloseRow({ text, path }) {
	if (text.length > LARGEST) return undefined;
	const server = fork(inProject("dist/server.js"), ["--stdio"], {
		execArgv: ["--expose-gc", "--import", `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`],
		stdio: ["pipe", "pipe", "inherit", "ipc"],
	});
	const connection = createMessageConnection(server.stdout, server.stdin);
	connection.listen();
	const capabilities = { textDocument: { diagnostic: {} } };
	await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities });

	const row = {};
	for (let cycle = 1; cycle <= CYCLES; cycle++) {
		const textDocument = { uri: pathToFileURL(path.replace(/\.json$/, `-${cycle}.json`)).href, version: 1 };
		const opened = { ...textDocument, languageId: "spine-json", text };
		await connection.sendNotification("textDocument/didOpen", { textDocument: opened });
		await connection.sendRequest("textDocument/diagnostic", { textDocument });
		await connection.sendRequest("textDocument/documentSymbol", { textDocument });
		await connection.sendRequest("rigscope/scene", { textDocument, skins: [], animations: [] });
		await connection.sendNotification("textDocument/didClose", { textDocument });
		if (![WARM_UP, CYCLES / 2, CYCLES].includes(cycle)) continue;
		// Once this is answered, the close has been seen.
		await connection.sendRequest("textDocument/diagnostic", { textDocument });
		server.send("report");
		const [bytes] = await once(server, "message");
		row[`after ${cycle}`] = bytes / 1e6;
	}
	server.kill();
	return row;
}

const REPORT_MEMORY = `process.on("message", () => {
	for (let pass = 0; pass < 3; pass++) gc();
	const { heapUsed, external } = process.memoryUsage();
	process.send(heapUsed + external);
});`;
