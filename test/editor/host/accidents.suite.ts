import assert from "node:assert/strict";
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import * as vscode from "vscode";
import { runEdit } from "../../../client/refactor/run-edit";
import { inWorkspace, show, test, until } from "./harness";
import { spyOn } from "./spy";

// This file sorts first, so no rig has been opened yet.
const children: ChildProcess[] = [];
subscribe("child_process", (message) => children.push((message as { process: ChildProcess }).process));
const servers = () => children.filter(({ spawnargs }) => spawnargs?.some((arg) => /dist[\\/]server\.js$/.test(arg)));

const rig = (bone: string) =>
	JSON.stringify({
		skeleton: { hash: "", spine: "4.2.43" },
		bones: [{ name: "root" }],
		slots: [{ name: "cape", bone }],
	});

test("the server does not start until a rig is opened", async () => {
	const { document } = await show("plain.json", '{ "bones": }');
	await vscode.extensions.getExtension("rigscope.rigscope")?.activate();
	await until(vscode.languages.onDidChangeDiagnostics, () => vscode.languages.getDiagnostics(document.uri).length);
	assert.equal(servers().length, 0);

	await show("first.json", rig("roof"));
	await untilProblem("first.json", "roof");
	assert.equal(servers().length, 1);
});

test("a killed server comes back, with diagnostics and the preview", async () => {
	const editor = await show("killed.json", rig("roof"));
	await untilProblem("killed.json", "roof");
	const { nextScene } = await openPreview();

	const before = servers().length;
	servers().at(-1)?.kill("SIGKILL");
	// A scene from the old server may still be on its way.
	do await nextScene();
	while (servers().length === before);
	assert.equal(servers().length, before + 1);
	await untilProblem("killed.json", "roof");

	const start = editor.document.positionAt(rig("roof").indexOf("roof"));
	await editor.edit((edit) => edit.insert(start, "p"));
	await untilProblem("killed.json", "proof");
});

test("a closed preview leaves no listener, provider or watcher behind", async () => {
	await show("closed.json", rig("roof"));
	await untilProblem("closed.json", "roof");
	// The first one has the server watch the rig's folder, which it goes on doing for the diagnostics.
	(await openPreview()).panel.dispose();

	const live = new Map<object, string>();
	const spies = [vscode.workspace, vscode.window, vscode.languages].flatMap((api) =>
		Object.getOwnPropertyNames(api)
			.filter((name) => /^(onDid|onWill|register|createFileSystemWatcher)/.test(name))
			.map((name) =>
				spyOn(api, name, (made: vscode.Disposable) => {
					live.set(made, name);
					spyOn(made, "dispose", () => live.delete(made));
				}),
			),
	);
	try {
		const { panel } = await openPreview();
		assert.notEqual(live.size, 0);
		panel.dispose();
		assert.deepEqual([...live.values()], []);
	} finally {
		vscode.Disposable.from(...spies).dispose();
	}
});

test("a slow refactoring shows a notification until it is done", async () => {
	const refusal = { refusal: "There is nothing to tidy." };
	let shown: Thenable<unknown> | undefined;
	let answer: (result: unknown) => void;
	const spy = spyOn(vscode.window, "withProgress", (progress, [{ location }]) => {
		if (location !== vscode.ProgressLocation.Notification) return;
		shown = progress;
		answer(refusal);
	});
	const slowServer = { request: () => new Promise((resolve) => (answer = resolve)) };
	const params = {
		textDocument: { uri: inWorkspace("slow.json").toString(), version: 1 },
		sketch: { kind: "upgrade" },
	};
	assert.equal(await runEdit(slowServer, params), refusal);
	spy.dispose();
	await shown;
});

function untilProblem(name: string, about: string) {
	return until(vscode.languages.onDidChangeDiagnostics, () =>
		vscode.languages.getDiagnostics(inWorkspace(name)).find(({ message }) => message.includes(`"${about}"`)),
	);
}

/** Opens the active rig's preview, and waits until its page has asked for a scene and got one. */
async function openPreview() {
	let panel: vscode.WebviewPanel;
	let onScene = () => {};
	const nextScene = () => new Promise<void>((resolve) => (onScene = resolve));
	const spy = spyOn(vscode.window, "createWebviewPanel", (made: vscode.WebviewPanel) => {
		panel = made;
		spyOn(made.webview, "postMessage", (_, [message]) => message.reply?.r?.difference && onScene());
	});
	await Promise.all([nextScene(), vscode.commands.executeCommand("rigscope.openPreview")]);
	spy.dispose();
	return { panel, nextScene };
}
