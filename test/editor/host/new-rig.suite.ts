import assert from "node:assert/strict";
import * as vscode from "vscode";
import { inWorkspace, test, until } from "./harness";
import { withWindow } from "./spy";

const { fs } = vscode.workspace;

test("New Rig opens a rig with its preview, and a second leaves the first alone", async () => {
	await fs.copy(inWorkspace("lantern-fox/lantern-fox.png"), inWorkspace("fresh/parts/fox.png"));
	const run = (label: string, saveAs?: vscode.Uri) =>
		withWindow(
			{
				showQuickPick: async (items) => items.find((item) => item.label === label),
				showSaveDialog: async () => saveAs,
			},
			async () => void (await vscode.commands.executeCommand("rigscope.newRig", inWorkspace("fresh/parts"))),
		);
	const header = async (path: string) =>
		JSON.parse(Buffer.from(await fs.readFile(inWorkspace(path))).toString()).skeleton;
	await run("Spine 4.1");
	assert.equal(vscode.window.activeTextEditor?.document.uri.toString(), inWorkspace("fresh/parts.json").toString());
	await until(vscode.window.tabGroups.onDidChangeTabs, () =>
		vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(({ input }) => input instanceof vscode.TabInputWebview)),
	);
	await run("Spine 4.2");
	await run("Spine 4.2", inWorkspace("second.json"));
	assert.equal((await header("fresh/parts.json")).spine, "4.1.00");
	assert.equal((await header("second.json")).images, "./fresh/parts/");
});
