import assert from "node:assert/strict";
import * as vscode from "vscode";
import { smallRigWith } from "../../support/small-rig";
import { show, test, until } from "./harness";
import { withWindow } from "./spy";

const run = vscode.commands.executeCommand;

/** Opens a rig, and waits until the server has it: the stray field's warning tells. */
async function served(name: string, text: string) {
	const editor = await show(name, text.replace("{", '{"stray": 1,'));
	await until(
		vscode.languages.onDidChangeDiagnostics,
		() => vscode.languages.getDiagnostics(editor.document.uri).length,
	);
	return editor;
}

test("selected keys are pasted into a rig of another version, with a bone mapped, as one undo step", async () => {
	const rotate = [{ angle: 5 }, { time: 1, angle: 40 }, { time: 2, angle: 9 }];
	const source = await served("from.spine-json", smallRigWith({ "/animations/wave/bones/tip": { rotate } }, "3.8"));
	const at = (landmark: string) => source.document.positionAt(source.document.getText().indexOf(landmark));
	source.selection = new vscode.Selection(at('"angle":40'), at('"angle":9'));
	const offered: string[] = [];
	const user = {
		showQuickPick: async ([first]) => offered.push(first.label) && first,
		showInputBox: async () => "3",
	};
	await withWindow(user, async () => {
		await run("rigscope.copyAnimation");
		const { document } = await served("into.spine-json", smallRigWith({}, "4.3").replaceAll('"tip"', '"tips"'));
		const before = document.getText();
		await run("rigscope.pasteAnimation");
		assert.deepEqual(offered, ["2 keys of tip rotate, from 1 s to 2 s", "wave", "tips"]);
		assert.deepEqual(JSON.parse(document.getText()).animations.wave.bones.tips.rotate, [
			{ time: 3, value: 40 },
			{ time: 4, value: 9 },
		]);
		assert.match(document.lineAt(vscode.window.activeTextEditor.selection.active).text, /"rotate"/);
		await run("undo");
		await until(vscode.workspace.onDidChangeTextDocument, () => document.getText() === before);
	});
});
