import assert from "node:assert/strict";
import * as vscode from "vscode";
import { KNIGHT } from "../../core/features/marked-rig";
import { show, test, until } from "./harness";

const run = vscode.commands.executeCommand;

/** Opens a rig, and waits until the server has it: the stray field's warning tells. */
async function served(name: string, text: string) {
	const { document } = await show(name, text.replace("{", '{"stray": 1,'));
	await until(vscode.languages.onDidChangeDiagnostics, () => vscode.languages.getDiagnostics(document.uri).length);
	return { document, at: (landmark: string) => document.positionAt(document.getText().indexOf(landmark) + 1) };
}

test("hovers, hints, the outline and colours reach the editor", async () => {
	const { document, at } = await served("knight.spine-json", KNIGHT);
	const { uri } = document;
	const [hover] = await run("vscode.executeHoverProvider", uri, at("-3"));
	assert.match(hover.contents[0].value, /vertex 1, bone head, y/);
	const hints = await run("vscode.executeInlayHintProvider", uri, new vscode.Range(0, 0, document.lineCount, 0));
	assert.deepEqual(
		hints.map(({ label }) => label),
		["delay 0.1", "delay 0.1", "vertex 1", "vertex 1, bone head, y"],
	);
	const symbols = await run("vscode.executeDocumentSymbolProvider", uri);
	assert.equal(symbols[1].children[0].children[0].name, "head");
	assert.equal((await run("vscode.executeDocumentColorProvider", uri)).length, 2);
	const [lens] = await run("vscode.executeCodeLensProvider", uri, 1);
	assert.ok((await vscode.commands.getCommands()).includes(lens.command.command));
});

test("an attachment's hover has its image", async () => {
	const { document } = await show("lantern-fox/lantern-fox.json");
	await until(vscode.workspace.onDidOpenTextDocument, () => document.languageId === "spine-json");
	const name = document.positionAt(document.getText().indexOf('"attachment": "glow"') + '"attachment": "'.length);
	const [hover] = await run("vscode.executeHoverProvider", document.uri, name);
	assert.match(hover.contents[0].value, /data:image\/png/);
});

test("a minified rig is formatted, and then renamed in", async () => {
	const { document, at } = await served("minified-knight.spine-json", JSON.stringify(JSON.parse(KNIGHT)));
	await run("editor.action.formatDocument");
	await vscode.workspace.applyEdit(
		await run("vscode.executeDocumentRenameProvider", document.uri, at("clang"), "bang"),
	);
	assert.equal(document.getText(), KNIGHT.replace("{", '{\n"stray": 1,').replaceAll("clang", "bang"));
});
