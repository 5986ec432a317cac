import { commands, Disposable, type TextEditor, window } from "vscode";
import type { PartialIntent } from "../../core/protocol/intents";
import type { DocumentVersion, Range } from "../../core/protocol/requests";
import { plainText } from "../plain-text";
import type { RigServer } from "../rig-server";
import PALETTE from "./palette.json";
import { type EditParams, runEdit } from "./run-edit";

/** What the server's code actions run. */
export const REFACTOR_COMMAND = "rigscope.refactor";

export function registerRefactor(server: RigServer): Disposable {
	return Disposable.from(
		commands.registerCommand(REFACTOR_COMMAND, (params: EditParams) => runAndTell(server, params)),
		...Object.entries(PALETTE).map(([command, intent]) =>
			commands.registerCommand(command, () => startAtCursor(server, intent)),
		),
	);
}

async function startAtCursor(server: RigServer, intent: PartialIntent): Promise<void> {
	const editor = window.activeTextEditor;
	if (!editor) return void window.showWarningMessage("Put the cursor in a Spine skeleton first.");
	await runAndTell(server, { ...cursorOf(editor), sketch: intent });
}

/** An editor's document and selection, as requests take them. */
export function cursorOf({ document, selection }: TextEditor): { textDocument: DocumentVersion; range: Range } {
	const { start, end } = selection;
	return {
		textDocument: { uri: document.uri.toString(), version: document.version },
		range: {
			start: { line: start.line, character: start.character },
			end: { line: end.line, character: end.character },
		},
	};
}

async function runAndTell(server: RigServer, params: EditParams): Promise<void> {
	const refused = await runEdit(server, params);
	if (refused) void window.showWarningMessage(plainText(refused.refusal));
}
