import { expect, test } from "vitest";
import { CancellationTokenSource, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { encode } from "../../../server/library";
import { FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { PULLING, startServer } from "./start-server";

const FILES = {
	"/flag.json": flagRig(),
	"/flag.atlas": FLAG_ATLAS.replace("flag\n", "banner\n"),
	"/flag.png": png(),
	"/flag.skel": encode(flagRig()).bytes,
};

/** A server whose workspace is `memory:/`, which only its client can read. Each answer waits for `beforeAnswer`. */
function startOnMemory(beforeAnswer = (_method) => {}) {
	const kind = { kind: "file", isLink: false };
	const readers = {
		"rigscope/readFile": (path) => FILES[path] && { base64: Buffer.from(FILES[path]).toString("base64") },
		"rigscope/readFolder": (path) => path === "/" && Object.keys(FILES).map((it) => ({ name: it.slice(1), ...kind })),
		"rigscope/stat": (path) =>
			(path === "/" || FILES[path]) && { ...kind, ...(path === "/" && { kind: "folder" }), size: 1, modified: 1 },
	};
	const answer = async (method, params) => {
		if (!readers[method]) return null;
		await beforeAnswer(method);
		return readers[method](new URL(params.uri).pathname) || null;
	};
	const folder = { ...scratchFolder({}), uri: (name) => `memory:/${name === "." ? "" : name}` };
	return startServer(folder, { capabilities: PULLING, initializationOptions: { servesFiles: true }, answer });
}

const pull = (server, name) => server.request("textDocument/diagnostic", { textDocument: server.id(name) });
const codesOf = async (server, name) => (await pull(server, name)).items.map(({ code }) => code);

test("a rig on another scheme gets its art from the client", async () => {
	const server = await startOnMemory();
	await server.open("flag.json", "spine-json", flagRig());
	expect(await codesOf(server, "flag.json")).toEqual(["missing-region"]);
});

test("a URI whose query names the file has no neighbours", async () => {
	const server = await startOnMemory();
	await server.open("flag.json?ref=HEAD", "spine-json", flagRig({ keys: [OVERFLOWING_KEY] }));
	expect(await codesOf(server, "flag.json?ref=HEAD")).toEqual(["deform-overflow"]);
	expect(server.all("rigscope/stat")).toEqual([]);
});

test("a binary skeleton of another commit is read through the client", async () => {
	const server = await startOnMemory();
	const textDocument = { uri: "rigscope-skel:/flag.skel.json?memory:ref=HEAD", version: null };
	const { scene, art } = await server.request("rigscope/scene", { textDocument, skins: [], animations: [] });
	expect([scene.animationNames, art.atlas]).toEqual([["wave"], null]);
});

test("a second picture of a rig asks the client about no file", async () => {
	const server = await startOnMemory();
	await server.open("flag.json", "spine-json", flagRig());
	const textDocument = { ...server.id("flag.json"), version: null };
	const artOfScene = async () =>
		(await server.request("rigscope/scene", { textDocument, skins: [], animations: [] })).art;
	const first = await artOfScene();
	const asked = server.all("rigscope/stat").length;
	expect(first.atlas.pages).toMatchObject([{ uri: "memory:/flag.png" }]);
	expect(await artOfScene()).toEqual(first);
	expect(server.all("rigscope/stat")).toHaveLength(asked);
});

test("the client's reason for not reading a file is shown", async () => {
	const server = await startOnMemory((method) => {
		if (method === "rigscope/readFile") throw new ResponseError(LSPErrorCodes.RequestFailed, "permission denied");
	});
	await server.open("flag.json", "spine-json", flagRig());
	const { items } = await pull(server, "flag.json");
	expect(items).toMatchObject([{ code: "unreadable-file", message: expect.stringContaining("permission denied") }]);
});

test("a check that an edit overtakes is cancelled, and the next one is of the new text", async () => {
	const { held, release } = hold();
	const server = await startOnMemory(() => held);
	await server.open("flag.json", "spine-json", flagRig());
	const overtaken = pull(server, "flag.json").catch((error) => error.code);
	await server.next("rigscope/stat");
	await server.change("flag.json", [{ text: flagRig({ keys: [OVERFLOWING_KEY] }) }]);
	release();
	expect(await overtaken).toBe(LSPErrorCodes.ServerCancelled);
	expect(await codesOf(server, "flag.json")).toEqual(["missing-region", "deform-overflow"]);
});

test("a check of the workspace that is cancelled reads no more rigs", async () => {
	const { held, release } = hold();
	const server = await startOnMemory(() => held);
	const source = new CancellationTokenSource();
	const cancelled = server.request("rigscope/checkWorkspace", {}, source.token).catch((error) => error.code);
	await server.next("rigscope/stat");
	source.cancel();
	release();
	expect(await cancelled).toBe(LSPErrorCodes.RequestCancelled);
	expect(server.all("rigscope/readFile")).toEqual([]);
});

function hold() {
	let release = () => {};
	const held = new Promise((resolve) => {
		release = resolve;
	});
	return { held, release };
}
