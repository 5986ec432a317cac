import { pathToFileURL } from "node:url";
import { startWeighedServer } from "./start-weighed-server";

const CYCLES = 200;
const WARM_UP = 20;
/** Two hundred cycles of the largest rigs would take many minutes, and show nothing more. */
const LARGEST = 3_000_000;

/** The server's memory in MB, as rigs are opened, checked, previewed and closed, each under a name of its own. */
export async function openAndCloseRow({ text, path }) {
	if (text.length > LARGEST) return undefined;
	const { connection, weigh, stop } = await startWeighedServer();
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
		row[`after ${cycle}`] = (await weigh()) / 1e6;
	}
	stop();
	return row;
}
