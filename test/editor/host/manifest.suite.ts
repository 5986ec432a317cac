import assert from "node:assert/strict";
import * as vscode from "vscode";
import { test } from "./harness";

test("every command in the manifest is registered", async () => {
	const extension = vscode.extensions.getExtension("rigscope.rigscope");
	assert(extension);
	await extension.activate();
	const registered = await vscode.commands.getCommands();
	const declared: { command: string }[] = extension.packageJSON.contributes.commands;
	assert.deepEqual(
		declared.filter(({ command }) => !registered.includes(command)),
		[],
	);
});
