import assert from "node:assert/strict";
import * as vscode from "vscode";
import { show, test, until } from "./harness";

test("the preview opens beside the text, which keeps the focus", async () => {
	const { document, viewColumn } = await show("lantern-fox/lantern-fox.json");
	await vscode.commands.executeCommand("rigscope.openPreview");
	const tab = await until(vscode.window.tabGroups.onDidChangeTabs, () =>
		vscode.window.tabGroups.all
			.flatMap((group) => group.tabs)
			.find(({ input, label }) => input instanceof vscode.TabInputWebview && label.includes("lantern-fox")),
	);
	assert.notEqual(tab.group.viewColumn, viewColumn);
	assert.equal(vscode.window.activeTextEditor?.document.uri.path, document.uri.path);
});

// The manifest's default replaces VS Code's own, so it must repeat those entries.
test("VS Code still locks the groups that it locks by itself", async () => {
	assert.equal(vscode.workspace.getConfiguration("workbench.editor").get("autoLockGroups").terminalEditor, true);
});
