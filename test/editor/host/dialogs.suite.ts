import assert from "node:assert/strict";
import * as vscode from "vscode";
import { ExportTarget } from "../../../client/preview/export/export-target";
import { UnfinishedExports } from "../../../client/preview/export/unfinished-exports";
import { RegionTrials } from "../../../client/preview/region-trials";
import { RigMemory } from "../../../client/preview/rig-memory";
import { runEdit } from "../../../client/refactor/run-edit";
import { crc32 } from "../../../core/base/crc32";
import { inWorkspace, test } from "./harness";
import { withWindow } from "./spy";

const { fs } = vscode.workspace;
const BYTES = Uint8Array.of(1, 2, 3);

test("an export works where a folder cannot be renamed nor a file's folder reached, as in a browser", async () => {
	const onDisk = ({ path }: vscode.Uri) => {
		if (!/^\/(granted|clip\.gif)/.test(path)) throw vscode.FileSystemError.Unavailable();
		return inWorkspace(`browser${path}`);
	};
	const provider = {
		onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
		watch: () => new vscode.Disposable(() => {}),
		rename: () => Promise.reject(vscode.FileSystemError.Unavailable()),
		stat: async (uri) => fs.stat(onDisk(uri)),
		readDirectory: async (uri) => fs.readDirectory(onDisk(uri)),
		createDirectory: async (uri) => fs.createDirectory(onDisk(uri)),
		readFile: async (uri) => fs.readFile(onDisk(uri)),
		writeFile: async (uri, bytes) => fs.writeFile(onDisk(uri), bytes),
		delete: async (uri) => fs.delete(onDisk(uri), { recursive: true }),
	};
	vscode.workspace.registerFileSystemProvider("browser", provider, { isCaseSensitive: true });
	const [folder, file] = ["granted", "clip.gif"].map((name) => vscode.Uri.parse(`browser:/${name}`));
	await fs.createDirectory(onDisk(folder));
	await fs.writeFile(onDisk(file), new Uint8Array());

	const rig = vscode.Uri.joinPath(folder, "rig.json");
	const unfinished = new UnfinishedExports(inWorkspace("notes"));
	await withWindow({ showOpenDialog: async () => [folder], showSaveDialog: async () => file }, async () => {
		for (const extension of [undefined, "gif"]) {
			const target = await ExportTarget.choose(rig, { names: ["hop"], extension }, unfinished);
			await target.write("hop/1.png", BYTES);
			await target.finish();
		}
	});
	assert.deepEqual(await fs.readDirectory(folder), [["rig-hop", vscode.FileType.Directory]]);
	for (const written of [file, vscode.Uri.joinPath(folder, "rig-hop/hop/1.png")]) {
		assert.deepEqual([...(await fs.readFile(written))], [...BYTES]);
	}
});

test("a trial stays with its own rig, and its page is written only when confirmed and unchanged", async () => {
	const [page, rig, other] = ["page.png", "a.json", "b.json"].map(inWorkspace);
	await fs.writeFile(page, BYTES);
	const stored = new Map();
	const memory = new RigMemory({ get: (key, none) => stored.get(key) ?? none, update: stored.set.bind(stored) });
	let [shown, told] = [rig, undefined];
	const trials = new RegionTrials(
		() => ({ uri: shown, is: (uri) => uri === shown, readArt: () => fs.readFile(page) }),
		() => ({ memory, server: { request: async () => false } }),
		(message) => {
			if (message.type === "trial") told = message.trial;
		},
	);
	const showOpenDialog = async () => {
		shown = other;
		return [inWorkspace("hat.png")];
	};
	await withWindow({ showOpenDialog }, () => trials.handlers.tryRegion({ region: "head" }));
	trials.announce();
	assert.equal(told, null);
	shown = rig;
	trials.announce();
	assert.deepEqual(told, { region: "head", imageName: "hat.png" });

	const write = (answer, oldChecksum) =>
		withWindow({ showWarningMessage: async () => answer, showInformationMessage: async () => {} }, () =>
			trials.handlers.writePage({ trial: told, uri: String(page), oldChecksum, bytes: Uint8Array.of(9), notes: [] }),
		);
	await write(undefined, crc32(BYTES));
	await assert.rejects(write("Write Back", 0), /has changed meanwhile/);
	assert.deepEqual([...(await fs.readFile(page))], [...BYTES]);
	await write("Write Back", crc32(BYTES));
	assert.deepEqual([[...(await fs.readFile(page))], told], [[9], null]);
});

test("a slow refactoring can be cancelled, and then says nothing", async () => {
	const withProgress = ({ cancellable }, task) => {
		const button = new vscode.CancellationTokenSource();
		if (cancellable) button.cancel();
		return task({}, button.token);
	};
	let told: vscode.CancellationToken;
	const silentServer = { request: (_method, _params, token) => new Promise(() => (told = token)) };
	const params = {
		textDocument: { uri: inWorkspace("slow.json").toString(), version: 1 },
		sketch: { kind: "upgrade" },
	};
	await withWindow({ withProgress }, async () => assert.equal(await runEdit(silentServer, params), undefined));
	assert(told.isCancellationRequested);
});

test("an edit that changes nothing is no failure, and only a command says so", async () => {
	const document = await vscode.workspace.openTextDocument({ content: "{}" });
	const textDocument = { uri: document.uri.toString(), version: document.version };
	const same = { range: new vscode.Range(0, 0, 0, 2), newText: "{}" };
	const told: string[] = [];
	await withWindow({ showInformationMessage: (message) => told.push(message) }, async () => {
		for (const edits of [[], [same]]) {
			const server = { request: async () => ({ title: "Retime", edits, sideEffects: [] }) };
			assert.equal(await runEdit(server, { textDocument, intent: { kind: "dragBone" } }), undefined);
			assert.equal(await runEdit(server, { textDocument, sketch: { kind: "retime" } }), undefined);
		}
	});
	assert.deepEqual(told, Array(2).fill("Retime: nothing needs to change."));
	await vscode.window.showTextDocument(document);
	await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
});
