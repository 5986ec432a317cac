import { expect, test } from "vitest";
import { flagRig, OVERFLOWING_KEY } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { startServer } from "./start-server";

const files = { "flag.json": flagRig({ keys: [OVERFLOWING_KEY.replace(" }", ", }")] }) };
const codeOf = (request) =>
	request.then(
		() => "answered",
		({ code }) => code,
	);

function actionsOnKey(server) {
	const range = { start: { line: 9, character: 0 }, end: { line: 9, character: 99 } };
	const textDocument = server.id("flag.json");
	return server.request("textDocument/codeAction", { textDocument, range, context: { diagnostics: [] } });
}

test("a request out of turn gets the error that LSP names for it", async () => {
	const folder = scratchFolder(files);
	const server = await startServer(folder, {
		async beforeInitialize(connection) {
			for (const method of ["textDocument/hover", "shutdown", "unknown"]) {
				expect(await codeOf(connection.sendRequest(method, {}))).toBe(-32002);
			}
		},
	});
	expect(await codeOf(server.request("initialize", { capabilities: {} }))).toBe(-32600);
	expect(await codeOf(server.request("unknown", {}))).toBe(-32601);
	await server.request("shutdown");
	await server.open("flag.json");
	for (const method of ["workspace/symbol", "rigscope/checkWorkspace", "initialize", "shutdown", "unknown"]) {
		expect(await codeOf(server.request(method, { query: "" }))).toBe(-32600);
	}
	expect(server.all("textDocument/publishDiagnostics")).toEqual([]);
});

test("a message is framed by its bytes, and the server ends with its input", async () => {
	const server = await startServer(scratchFolder(files));
	await expect(server.request("größe/骨🦴", {})).rejects.toThrow("größe/骨🦴");
	expect(await codeOf(server.request("unknown", {}))).toBe(-32601);
	expect(await server.hangUp()).toBe(1);
});

test("a client that declares nothing is asked nothing, and gets bare diagnostics and fixes that hold their edits", async () => {
	const asked = [];
	const server = await startServer(scratchFolder(files), { answer: (method) => asked.push(method) });
	await server.open("flag.json");
	const { diagnostics } = await server.next("textDocument/publishDiagnostics");
	const overflow = diagnostics.find(({ code }) => code === "deform-overflow");
	expect(Object.keys(overflow).sort()).toEqual(["code", "data", "message", "range", "severity", "source"]);
	await server.notify("workspace/didChangeConfiguration", { settings: {} });
	await server.save("flag.atlas", "");
	await server.request("textDocument/codeLens", { textDocument: server.id("flag.json") });
	expect((await actionsOnKey(server))[0]).toHaveProperty("edit.changes");
	expect([asked, server.served.executeCommandProvider]).toEqual([[], undefined]);
});

test("a client without code action literals gets its fixes as commands", async () => {
	const folder = scratchFolder(files);
	const server = await startServer(folder, { capabilities: { workspace: { applyEdit: true } } });
	await server.open("flag.json");
	const [fix] = await actionsOnKey(server);
	expect(Object.keys(fix).sort()).toEqual(["arguments", "command", "title"]);
	expect(server.served.executeCommandProvider.commands).toContain(fix.command);
	await server.request("workspace/executeCommand", fix);
	const { edit } = await server.next("workspace/applyEdit");
	expect(edit.changes[folder.uri("flag.json")]).toMatchObject([{ range: { start: { line: 9 } } }]);
});
