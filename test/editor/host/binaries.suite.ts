import assert from "node:assert/strict";
import * as vscode from "vscode";
import { binary, RigAnalysis } from "../../../core";
import { textUriOf } from "../../../core/protocol/binary-uri";
import { readOfficially } from "../../runtime/official";
import { FLAG_ATLAS, flagRig } from "../../server/flag-rig";
import { inWorkspace, test, until } from "./harness";

const { fs } = vscode.workspace;
const exported = (offset: number) =>
	binary.encode(new RigAnalysis(flagRig({ keys: [`{ "offset": ${offset}, "vertices": [1, 2] }`] }))).bytes;

test("a .skel opens as JSON, follows a new export, and is saved as a binary unless it has an error", async () => {
	const file = inWorkspace("binary/flag.skel");
	await fs.writeFile(file, exported(0));
	await fs.writeFile(inWorkspace("binary/flag.atlas"), Buffer.from(FLAG_ATLAS.replace("\nflag\n", "\nflog\n")));
	const onDisk = async () => new Uint8Array(await fs.readFile(file));
	const tabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label }) => label));

	await vscode.commands.executeCommand("vscode.open", file);
	const editor = await until(vscode.window.onDidChangeActiveTextEditor, () => vscode.window.activeTextEditor);
	const { document } = editor;
	await until(vscode.window.tabGroups.onDidChangeTabs, () => tabs().join() === "flag.skel.json");
	const codes = () => vscode.languages.getDiagnostics(document.uri).map(({ code }) => code.value);
	await until(vscode.languages.onDidChangeDiagnostics, () => codes().includes("missing-region"));

	await fs.writeFile(file, exported(2));
	await until(vscode.workspace.onDidChangeTextDocument, () => document.getText().includes('"offset": 2'));
	const setOffset = async (offset: number) => {
		const start = document.positionAt(document.getText().indexOf('"offset": ') + 10);
		await editor.edit((edit) => edit.replace(new vscode.Range(start, start.translate(0, 1)), String(offset)));
	};

	await setOffset(7);
	assert.equal(await document.save(), false);
	assert.deepEqual([document.isDirty, await onDisk()], [true, exported(2)]);

	await setOffset(4);
	assert(await document.save());
	const [timeline] = readOfficially("4.2", await onDisk(), null).findAnimation("wave").timelines;
	assert.deepEqual([...timeline.vertices[0]], [0, 0, 9, 0, 10, 11, 0, 9]);
});

test("a new binary can be saved in the steps of Save As, and is never empty on disk", async () => {
	const file = inWorkspace("binary/copy.skel");
	const target = textUriOf(file);
	await fs.writeFile(target, new Uint8Array());
	const document = await vscode.workspace.openTextDocument(target);
	await assert.rejects(async () => fs.stat(file));

	const edit = new vscode.WorkspaceEdit();
	edit.insert(target, new vscode.Position(0, 0), binary.decode(exported(2)).text);
	await vscode.workspace.applyEdit(edit);
	assert(await document.save());
	assert.deepEqual(new Uint8Array(await fs.readFile(file)), exported(2));
});
