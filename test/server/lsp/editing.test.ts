import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { SourceText } from "../../../core/text/source-text";
import { inProject } from "../../../scripts/project-root";
import { KNIGHT } from "../../core/features/marked-rig";
import { scratchFolder } from "../scratch-folder";
import { startServer } from "./start-server";

const LIKE_VS_CODE = {
	capabilities: {
		textDocument: {
			hover: { contentFormat: ["markdown"] },
			completion: { completionItem: { snippetSupport: true } },
			documentSymbol: { hierarchicalDocumentSymbolSupport: true },
			formatting: { dynamicRegistration: true },
			rangeFormatting: { dynamicRegistration: true },
		},
	},
	initializationOptions: { syntaxCheckedLanguages: ["json"], playCommand: "play", showsImages: true },
};

async function editing(options = {}, language = "spine-json", page = "knight.png") {
	const image = new PNG({ width: 16, height: 8 });
	image.data.fill(255);
	const folder = scratchFolder({
		"art/knight.json": KNIGHT,
		"art/knight.atlas": `${page}\nsize: 16, 8\nhead\nbounds: 0, 0, 8, 8\ngold-head\nbounds: 8, 0, 6, 4\n`,
		"art/knight.png": PNG.sync.write(image),
		"outside.png": PNG.sync.write(image),
		"art/other.json": KNIGHT.replace('"wave"', '"waltz"'),
	});
	const server = await startServer(folder, { ...options, workspace: "art" });
	await server.open("art/knight.json", language);
	const textDocument = { uri: folder.uri("art/knight.json") };
	const ask = (method, before = "", more = {}) => {
		const position = new SourceText(KNIGHT).positionAt(KNIGHT.indexOf(before));
		const range = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };
		return server.request(`textDocument/${method}`, { textDocument, position, range, ...more });
	};
	return { folder, server, ask };
}

test("an attachment's hover has its image, and its path leads to the atlas", async () => {
	const { ask, folder } = await editing(LIKE_VS_CODE);
	const [, base64] = /data:image\/png;base64,(.*)\)/.exec((await ask("hover", "gold-head")).contents.value);
	expect(PNG.sync.read(Buffer.from(base64, "base64"))).toMatchObject({ width: 6, height: 4 });
	expect(await ask("definition", "gold-head")).toMatchObject([
		{ uri: folder.uri("art/knight.atlas"), range: { start: { line: 4 } } },
	]);
	expect((await ask("completion", "gold-head")).map(({ filterText }) => filterText)).toEqual(["head", "gold-head"]);
});

test("an editor that takes Markdown gets no image unless it says that it shows them", async () => {
	const { ask } = await editing({ capabilities: LIKE_VS_CODE.capabilities });
	const { kind, value } = (await ask("hover", "gold-head")).contents;
	expect([kind, value]).toEqual(["markdown", expect.not.stringContaining("data:")]);
});

test.each([
	["dist/server.js", "--stdio"],
	["dist/cli.js", "lsp"],
])("a hover of %s has its image from a WebP page too, and its text when that is damaged", async (...command) => {
	const { ask, folder, server } = await editing({ ...LIKE_VS_CODE, command }, "spine-json", "knight.webp");
	const hoverWith = async (page) => {
		folder.write("art/knight.webp", page);
		await server.notify("workspace/didChangeWatchedFiles", {
			changes: [{ uri: folder.uri("art/knight.webp"), type: 1 }],
		});
		return (await ask("hover", "gold-head")).contents.value;
	};
	const page = readFileSync(inProject("test/fixtures/pages/stripes.webp"));
	expect(await hoverWith(page)).toContain("data:image/png");
	expect(await hoverWith(page.subarray(0, -10))).toMatch(/^(?!.*data:).*Image gold-head/s);
});

test("completion is not lost to the next key that is typed", async () => {
	const { ask, server } = await editing(LIKE_VS_CODE);
	const [items] = await Promise.all([ask("completion", 'translate"'), server.edit("art/knight.json", 0, 1, 0, " ")]);
	expect(items.map(({ label }) => label)).toContain("rotate");
});

test("an image outside the workspace is not shown", async () => {
	const { ask } = await editing(LIKE_VS_CODE, "spine-json", "../outside.png");
	const { value } = (await ask("hover", "gold-head")).contents;
	expect(value).toContain("Image gold-head");
	expect(value).not.toContain("data:");
});

test("an editor that declares nothing gets plain text, flat symbols and a formatter", async () => {
	const { ask, server } = await editing();
	expect((await ask("hover", "0.4, 5")).contents).toEqual({
		kind: "plaintext",
		value: expect.not.stringMatching(/\*|data:/),
	});
	expect((await ask("completion", ' "name": "root"'))[1].textEdit.newText).toBe('"length": 0,');
	expect((await ask("documentSymbol"))[3]).toMatchObject({ name: "head", containerName: "root" });
	expect((await ask("semanticTokens/full")).data.slice(0, 5)).toEqual([3, 11, 6, 1, 1]);
	expect(server.served.documentFormattingProvider).toBe(true);
	const lists = [ask("documentSymbol"), ask("completion", 'mesh"'), server.request("workspace/symbol", { query: "" })];
	for (const items of await Promise.all(lists)) {
		expect(items).not.toEqual([]);
		expect(items.filter(({ kind }) => kind > 18)).toEqual([]);
	}
});

test("a rename gives its edits, or its reason", async () => {
	const { ask } = await editing();
	expect(Object.values((await ask("rename", "clang", { newName: "bang" })).changes)[0]).toHaveLength(2);
	await expect(ask("rename", "default", { newName: "x" })).rejects.toThrow('The "default" skin cannot be renamed');
});

test("hints and lenses follow the settings", async () => {
	const { ask, server, folder } = await editing(LIKE_VS_CODE);
	expect(await ask("inlayHint")).toHaveLength(4);
	const { command } = await server.request("codeLens/resolve", (await ask("codeLens"))[0]);
	expect(command).toMatchObject({ command: "play", arguments: [folder.uri("art/knight.json"), "wave"] });
	const rigscope = { inlayHints: { offsetVertex: false }, codeLens: { animations: false } };
	await server.notify("workspace/didChangeConfiguration", { settings: { rigscope } });
	expect(await ask("inlayHint")).toHaveLength(2);
	expect(await ask("codeLens")).toEqual([]);
});

test("what the editor's own JSON support gives is not doubled", async () => {
	const { ask, server } = await editing(LIKE_VS_CODE, "json");
	expect([await ask("documentSymbol"), await ask("foldingRange")]).toEqual([null, null]);
	expect(await ask("references", "clang", { context: { includeDeclaration: false } })).toHaveLength(1);
	expect(server.served.documentFormattingProvider).toBeUndefined();
	const isFormatter = ({ registrations }) => registrations[0].method === "textDocument/formatting";
	const { registrations } = await server.next("client/registerCapability", isFormatter);
	expect(registrations[0].registerOptions.documentSelector).toEqual([{ language: "spine-json" }]);
});

test("workspace symbols come from closed rigs too, as they now are", async () => {
	const { server, folder } = await editing();
	const names = async () => (await server.request("workspace/symbol", { query: "wa" })).map(({ name }) => name);
	expect(await names()).toEqual(["wave", "waltz"]);
	folder.write("art/other.json", KNIGHT.replace('"wave"', '"wander"'));
	expect(await names()).toEqual(["wave", "wander"]);
});
