import { fork } from "node:child_process";
import { once } from "node:events";
import { createMessageConnection } from "vscode-languageserver/node";
import { inProject } from "../../scripts/project-root";

/** The built language server, whose client pulls its diagnostics, and can ask how many bytes it holds. */
export async function startWeighedServer() {
	const server = fork(inProject("dist/server.js"), ["--stdio"], {
		execArgv: ["--expose-gc", "--import", `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`],
		stdio: ["pipe", "pipe", "inherit", "ipc"],
	});
	const connection = createMessageConnection(server.stdout, server.stdin);
	connection.listen();
	const capabilities = { textDocument: { diagnostic: {} } };
	await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities });
	const weigh = async () => {
		server.send("report");
		const [bytes] = await once(server, "message");
		return bytes;
	};
	return { connection, weigh, stop: () => server.kill() };
}

const REPORT_MEMORY = `process.on("message", () => {
	for (let pass = 0; pass < 3; pass++) gc();
	const { heapUsed, external } = process.memoryUsage();
	process.send(heapUsed + external);
});`;
