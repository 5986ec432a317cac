import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { checkJson } from "../cli/run-cli";
import { DEFORM, FLAG_ATLAS, flagRig, OVERFLOWING_KEY, png } from "../flag-rig";
import { scratchFolder } from "../scratch-folder";
import { PULLING, startServer, WATCHING } from "./start-server";

/** The digit of the key's offset. */
const OFFSET = [9, 13, 1];
const broken = flagRig({ keys: [OVERFLOWING_KEY] });

test("follows incremental edits, and clears a closed file", async () => {
	const capabilities = {
		textDocument: { publishDiagnostics: { codeDescriptionSupport: true, relatedInformation: true } },
	};
	const server = await startServer(scratchFolder({ "flag.json": flagRig() }), { capabilities });
	expect(server.served.textDocumentSync.change).toBe(2);
	await server.open("flag.json");
	await server.shows("flag.json", []);
	await server.edit("flag.json", ...OFFSET, "7");
	const [diagnostic] = await server.shows("flag.json", ["deform-overflow"]);
	expect(diagnostic).toMatchObject({
		source: "rigscope",
		severity: 1,
		range: { start: { line: 9, character: 13 }, end: { line: 9, character: 14 } },
		data: { pointer: `${DEFORM}/0/offset` },
		relatedInformation: [{ location: { range: { start: { line: 4 } } } }],
		codeDescription: { href: expect.stringMatching(/^file:.*\/docs\/rules\.md#deform-overflow$/) },
	});
	expect(diagnostic.message.endsWith(`${DEFORM}/0/offset`)).toBe(true);
	await server.close("flag.json");
	await server.shows("flag.json", []);
	expect(await server.stop()).toBe(0);
});

test.each([
	["dist/server.js", "--stdio"],
	["dist/cli.js", "lsp"],
])("%s %s gives the problems that check does", async (...command) => {
	const keys = [OVERFLOWING_KEY, '{ "🦴": 1, "time": "x" }', '{ "time": 2, "vertices": [], }'];
	const text = flagRig({ keys, mesh: ' "path": "flog",' }).replaceAll("\n", "\r\n");
	const folder = scratchFolder({ "flag.json": `\uFEFF${text}`, "flag.atlas": FLAG_ATLAS, "flag.png": png() });
	const { problems } = checkJson(folder).files[0];
	expect(problems.length).toBeGreaterThan(4);

	const server = await startServer(folder, { command });
	await server.open("flag.json", "json", text);
	const { diagnostics } = await server.next("textDocument/publishDiagnostics");
	expect(diagnostics).toMatchObject(
		problems.map((problem) => ({
			code: problem.code,
			severity: { error: 1, warning: 2, hint: 4 }[problem.severity],
			message: `${problem.message} ${problem.pointer}`.trim(),
			range: {
				start: { line: problem.line - 1, character: problem.column - 1 },
				end: { line: problem.endLine - 1, character: problem.endColumn - 1 },
			},
		})),
	);
});

test("a burst of edits ends with the last one's result, and never goes back", async () => {
	const server = await startServer(scratchFolder({ "flag.json": flagRig() }));
	await server.open("flag.json");
	await Promise.all(Array.from({ length: 200 }, (_, index) => server.edit("flag.json", ...OFFSET, `${index % 8}`)));
	await server.shows("flag.json", ["deform-overflow"]);
	const versions = server.all("textDocument/publishDiagnostics").map(({ version }) => version);
	expect(versions).toEqual(versions.toSorted((a, b) => a - b));
});

test("a client that pulls gets no pushes, and is told when the art changes", async () => {
	const folder = scratchFolder({ "flag.json": broken, "flag.atlas": FLAG_ATLAS, "flag.png": png() });
	const server = await startServer(folder, { capabilities: PULLING });
	const pull = async () => {
		const { items } = await server.request("textDocument/diagnostic", { textDocument: server.id("flag.json") });
		return items.map(({ code }) => code);
	};
	await server.open("flag.json");
	expect(await pull()).toEqual(["deform-overflow"]);
	await server.save("flag.atlas", FLAG_ATLAS.replace("flag\n", "banner\n"), 2);
	await server.next("workspace/diagnostic/refresh");
	expect(await pull()).toEqual(["missing-region", "deform-overflow"]);
	expect(server.all("textDocument/publishDiagnostics")).toEqual([]);
});

test("other JSON is left alone until it becomes a skeleton", async () => {
	const server = await startServer(scratchFolder({ "a.json": '{ "skeleton": { "hitPoints": 3, } ' }));
	await server.open("a.json", "json");
	await server.shows("a.json", []);
	await server.change("a.json", [{ text: broken }]);
	await server.shows("a.json", ["deform-overflow"]);
	await server.change("a.json", [{ text: "[1," }]);
	await server.shows("a.json", []);
});

test("syntax errors are left to an editor that reports them", async () => {
	const text = flagRig({ keys: ['{ "offset": 7 "vertices": [1, 2] }'] });
	const folder = scratchFolder({ "a.json": text, "b.json": text });
	const server = await startServer(folder, { initializationOptions: { syntaxCheckedLanguages: ["json"] } });
	const codes = async (name, language) => {
		await server.open(name, language);
		return (await server.next("textDocument/publishDiagnostics")).diagnostics.map(({ code }) => code);
	};
	expect(await codes("a.json", "spine-json")).toContain("syntax-error");
	expect(await codes("b.json", "json")).not.toContain("syntax-error");
});

test("a document with no file behind it is checked", async () => {
	const server = await startServer(scratchFolder());
	const textDocument = { uri: "untitled:Untitled-1", languageId: "json", version: 1, text: broken };
	await server.notify("textDocument/didOpen", { textDocument });
	expect(await server.next("textDocument/publishDiagnostics")).toMatchObject({
		uri: textDocument.uri,
		diagnostics: [{ code: "deform-overflow" }],
	});
});

test("a suspicion is Information, and a second atlas shows its faults", async () => {
	const twin = FLAG_ATLAS.replace("flag\n", "flga\n").replace("9, 8", "9");
	const files = { "flag.json": flagRig(), "flag.atlas": FLAG_ATLAS, "flag-pma.atlas": twin, "flag.png": png() };
	const server = await startServer(scratchFolder(files));
	await server.open("flag.json");
	expect(await server.shows("flag.json", ["other-atlas-lacks-region"])).toMatchObject([{ severity: 3 }]);
	await server.shows("flag-pma.atlas", ["atlas-invalid-value"]);
});

test("an atlas shows its own faults, open or not, and its rig follows it", async () => {
	const folder = scratchFolder({ "flag.json": flagRig(), "flag.atlas": FLAG_ATLAS });
	const server = await startServer(folder, { capabilities: WATCHING });
	await server.open("flag.json");
	await server.shows("flag.atlas", ["atlas-missing-image"]);
	const watchers = server
		.all("client/registerCapability")
		.flatMap((one) => one.registrations[0].registerOptions.watchers);
	expect(watchers).toContainEqual({ globPattern: { baseUri: expect.stringContaining("rigscope-"), pattern: "*" } });

	await server.save("flag.png", png(32, 8));
	await server.shows("flag.atlas", ["atlas-page-size-mismatch"]);
	await server.open("flag.atlas", "spine-atlas");
	await server.edit("flag.atlas", 1, 6, 2, "32");
	await server.edit("flag.atlas", 3, 0, 4, "banner");
	await server.shows("flag.atlas", []);
	await server.shows("flag.json", ["missing-region"]);

	await server.close("flag.atlas");
	await server.shows("flag.json", []);
	await server.shows("flag.atlas", ["atlas-page-size-mismatch"]);
	await server.close("flag.json");
	await server.shows("flag.atlas", []);
});

test("with no watcher, the next edit sees what changed on disk", async () => {
	const folder = scratchFolder({ "flag.json": flagRig(), "flag.png": png() });
	const server = await startServer(folder);
	await server.open("flag.json");
	await server.shows("flag.json", []);
	folder.write("flag.atlas", FLAG_ATLAS.replace("flag\n", "banner\n"));
	await server.edit("flag.json", ...OFFSET, "4");
	await server.shows("flag.json", ["missing-region"]);
});

test("a config applies as it changes, and shows its own faults", async () => {
	const server = await startServer(scratchFolder({ "art/flag.json": broken }), { capabilities: WATCHING });
	await server.open("art/flag.json");
	await server.shows("art/flag.json", ["deform-overflow"]);
	await server.save("rigscope.config.json", { rules: { "deform-overflow": "off" }, runtim: "4.2" });
	await server.shows("art/flag.json", []);
	await server.shows("rigscope.config.json", ["invalid-config"]);
	await server.save("rigscope.config.json", { atlases: { "art/*": "gone.atlas" } }, 2);
	await server.shows("art/flag.json", ["unreadable-file", "deform-overflow"]);
	await server.shows("rigscope.config.json", []);
	await server.save("rigscope.config.json", { exclude: ["art"] }, 2);
	await server.shows("art/flag.json", []);
});

test("checking the workspace shows the problems of closed rigs, and keeps them current", async () => {
	const folder = scratchFolder({ "a/one.json": broken, "two.json": flagRig(), "empty/package.json": {} });
	const server = await startServer(folder, { capabilities: WATCHING });
	expect(await server.request("rigscope/checkWorkspace", {})).toEqual({
		skeletons: 2,
		errors: 1,
		warnings: 0,
		failures: [],
	});
	await server.shows("a/one.json", ["deform-overflow"]);
	expect(JSON.stringify(server.all("client/registerCapability"))).not.toContain("/empty");
	await server.save("a/one.json", flagRig(), 2);
	await server.shows("a/one.json", []);
	await server.save("two.json", broken, 2);
	await server.shows("two.json", ["deform-overflow"]);
});

test("a closed rig keeps its problems when it, or a folder above it, is renamed", async () => {
	const folder = scratchFolder({ "art/a/one.json": broken });
	const server = await startServer(folder, { capabilities: WATCHING });
	const rename = (from, to) => {
		renameSync(folder.path(from), folder.path(to));
		const changes = [
			{ uri: folder.uri(from), type: 3 },
			{ uri: folder.uri(to), type: 1 },
		];
		return server.notify("workspace/didChangeWatchedFiles", { changes });
	};
	await server.request("rigscope/checkWorkspace", {});
	await rename("art/a/one.json", "art/a/two.json");
	await server.shows("art/a/one.json", []);
	await server.shows("art/a/two.json", ["deform-overflow"]);
	await rename("art", "rigs");
	await server.shows("art/a/two.json", []);
	await server.shows("rigs/a/two.json", ["deform-overflow"]);
});

test("a rig in a background tab has its problems, kept current, until the tab closes", async () => {
	const folder = scratchFolder({ "one.json": flagRig() });
	const server = await startServer(folder, { capabilities: WATCHING });
	await server.request("rigscope/backgroundTabs", { uris: [folder.uri("one.json")] });
	await server.next("client/registerCapability");
	await server.save("one.json", broken, 2);
	await server.shows("one.json", ["deform-overflow"]);
	await server.request("rigscope/backgroundTabs", { uris: [] });
	await server.shows("one.json", []);
});

/** White space makes its animation long. The first key has lost a decimal point, and the header has a misspelt field. */
const longRig = flagRig({
	keys: [`{ "offset": 2, "vertices": [1.5, 225] }${" ".repeat(600_000)}`],
	header: ', "fsp": 30',
});
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

test("a large rig's suspicions are pushed after its other problems, and follow an edit", async () => {
	const server = await startServer(scratchFolder({ "flag.json": longRig }));
	await server.open("flag.json");
	expect(codesOf((await server.next("textDocument/publishDiagnostics")).diagnostics)).toEqual(["unknown-field"]);
	await server.shows("flag.json", ["unknown-field", "deform-too-large"]);
	await server.edit("flag.json", 9, 34, 1, "3");
	const [, { message }] = await server.shows("flag.json", ["unknown-field", "deform-too-large"]);
	expect(message).toContain("by 325");
});

test.each([true, false])(
	"a pulling client gets a large rig's suspicions, with refreshSupport %s",
	async (refreshSupport) => {
		const capabilities = { ...PULLING, workspace: { diagnostics: { refreshSupport } } };
		const server = await startServer(scratchFolder({ "flag.json": longRig }), { capabilities });
		const pull = async () =>
			codesOf((await server.request("textDocument/diagnostic", { textDocument: server.id("flag.json") })).items);
		await server.open("flag.json");
		if (refreshSupport) {
			expect(await pull()).toEqual(["unknown-field"]);
			await server.next("workspace/diagnostic/refresh");
		}
		expect(await pull()).toEqual(["unknown-field", "deform-too-large"]);
	},
);
