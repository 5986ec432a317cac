import assert from "node:assert/strict";
import * as vscode from "vscode";
import { inWorkspace, show, test, until } from "./harness";

const flag = `{
"bones": [ { "name": "root" } ],
"slots": [ { "name": "cloth", "bone": "root", "attachment": "flag" } ],
"skins": [ { "name": "default", "attachments": { "cloth": { "flag": {
	"type": "mesh", "hull": 4, "width": 10, "height": 10, "triangles": [ 0, 1, 2, 2, 3, 0 ],
	"uvs": [ 0, 1, 1, 1, 1, 0, 0, 0 ], "vertices": [ 0, 0, 10, 0, 10, 10, 0, 10 ]
} } } } ],
"animations": { "wave": { "attachments": { "default": { "cloth": { "flag": { "deform": [
	{}, { "time": 0.5, "offset": 4, "vertices": [ 1, 2, 3, 4 ] }
] } } } } } },
"skeleton": { "hash": "", "spine": "4.2.43" }
}`;

test("a skeleton is switched to Spine JSON, wherever its header sits", async () => {
	for (const { document } of [await show("lantern-fox/lantern-fox.json"), await show("header-last.json", flag)]) {
		await untilSwitched(document.uri);
	}
});

test("other JSON is left alone", async () => {
	const { document } = await show("monsters.json", '{ "skeleton": { "health": 20 }, "zombie": { "health": } }');
	await until(vscode.languages.onDidChangeDiagnostics, () => vscode.languages.getDiagnostics(document.uri).length);
	// A rig opened later has been checked, so the extension has had its turn at this file.
	await typeBadOffset("later.json");
	assert.equal(languageOf(document.uri), "json");
	assert.deepEqual(problemsOf(document.uri), []);
});

test("an unsaved bad offset is reported at its number, and undoing it clears the problem", async () => {
	const { document, problem } = await typeBadOffset("flag.json");
	assert.equal(document.getText(problem.range), "6");
	assert.equal(problem.severity, vscode.DiagnosticSeverity.Error);
	assert.equal(typeof problem.code === "object" ? problem.code.value : problem.code, "deform-overflow");
	assert.match(problem.message, /\/animations\/wave\/attachments\/default\/cloth\/flag\/deform\/1\/offset\W*$/);

	await vscode.commands.executeCommand("undo");
	await until(vscode.languages.onDidChangeDiagnostics, () => !firstError(document.uri));
});

test("ignoring a problem and requiring names write the config to disk, where the command line reads it", async () => {
	const config = inWorkspace("rigscope.config.json");
	const onDisk = async () => JSON.parse(Buffer.from(await vscode.workspace.fs.readFile(config)).toString());
	const { document, problem } = await typeBadOffset("ignored.json");
	try {
		const actions = await vscode.commands.executeCommand(
			"vscode.executeCodeActionProvider",
			document.uri,
			problem.range,
		);
		const { edit, command } = actions.find(({ title }) => title.startsWith("Ignore deform-overflow"));
		await vscode.workspace.applyEdit(edit);
		await vscode.commands.executeCommand(command.command, ...command.arguments);
		await until(vscode.languages.onDidChangeDiagnostics, () => !firstError(document.uri));
		assert.equal((await onDisk()).ignore[0].files, "ignored.json");

		let saved = false;
		const saving = vscode.workspace.onDidSaveTextDocument(({ uri }) => {
			saved ||= uri.path === config.path;
		});
		await show("ignored.json");
		await vscode.commands.executeCommand("rigscope.requireNames");
		await until(vscode.workspace.onDidSaveTextDocument, () => saved);
		saving.dispose();
		assert.deepEqual((await onDisk()).require["ignored.json"].animations, ["wave"]);
	} finally {
		await vscode.workspace.fs.delete(config);
	}
});

async function typeBadOffset(name: string) {
	const editor = await show(name, flag);
	await untilSwitched(inWorkspace(name));
	const { document } = editor;
	const start = document.positionAt(flag.indexOf('4, "vertices"'));
	await editor.edit((edit) => edit.replace(new vscode.Range(start, start.translate(0, 1)), "6"));
	return { document, problem: await until(vscode.languages.onDidChangeDiagnostics, () => firstError(document.uri)) };
}

function untilSwitched(uri: vscode.Uri) {
	return until(vscode.workspace.onDidOpenTextDocument, () => languageOf(uri) === "spine-json");
}

function languageOf(uri: vscode.Uri) {
	return vscode.workspace.textDocuments.find((document) => document.uri.fsPath === uri.fsPath)?.languageId;
}

function problemsOf(uri: vscode.Uri) {
	return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "rigscope");
}

function firstError(uri: vscode.Uri) {
	return problemsOf(uri).find(({ severity }) => severity === vscode.DiagnosticSeverity.Error);
}
