import assert from "node:assert/strict";
import * as vscode from "vscode";
import { newExport } from "../../support/new-export";
import { smallRig } from "../../support/small-rig";
import { inWorkspace, show, test, until } from "./harness";
import { withWindow } from "./spy";

test("Reapply My Edits to a New Export is one undo step, and remembers the export for the next time", async () => {
	const exportOf = (text, seed) => newExport(text, seed).text.replace(/"hash": "\w*"/, `"hash": "export${seed}"`);
	const base = JSON.stringify(smallRig(), null, "\t");
	const edited = base.replace(/4,(\s+)9/, "1,$12");
	assert.notEqual(edited, base);
	const files = [];
	const answers = {
		showQuickPick: async (items) =>
			items.find(({ label }) => /another file|last reapplied/.test(label)) ?? items.at(-1),
		showOpenDialog: async () => [files.shift()],
	};
	const reapply = async (name, exported, ...picked) => {
		for (const [index, text] of picked.entries()) {
			files.push(inWorkspace(`${name}.${index}`));
			await vscode.workspace.fs.writeFile(files.at(-1), Buffer.from(text));
		}
		const { document } = await show(name, exported);
		await until(vscode.workspace.onDidOpenTextDocument, () => document.languageId === "spine-json");
		await withWindow(answers, async () => void (await vscode.commands.executeCommand("rigscope.reapplyEdits")));
		return document;
	};

	const first = await reapply("first-export.json", exportOf(base, 1), edited, base);
	assert.equal(first.getText(), exportOf(edited, 1));
	await vscode.commands.executeCommand("undo");
	await until(vscode.workspace.onDidChangeTextDocument, () => !first.isDirty);
	assert.equal(first.getText(), exportOf(base, 1));

	const second = await reapply("second-export.json", exportOf(exportOf(base, 1), 2), exportOf(edited, 1));
	assert.equal(second.getText(), exportOf(exportOf(edited, 1), 2));
});
