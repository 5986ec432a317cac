import {
	type MessageOptions,
	Range,
	Selection,
	type TextDocument,
	TextEdit,
	TextEditorRevealType,
	Uri,
	ViewColumn,
	WorkspaceEdit,
	window,
	workspace,
} from "vscode";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { PlannedEdit, Refusal } from "../../core/protocol/intents";
import type { Requests } from "../../core/protocol/requests";
import { plainText } from "../plain-text";
import type { RigServer } from "../rig-server";
import { ask } from "./ask";
import { withProgress } from "./with-progress";

export type EditParams = Requests["rigscope/edit"]["params"];

/**
 * Sees an intent, whole or partial, through: asks what the server wants to know, shows the side effects, and applies the edits
 * as one undo step. Resolves to nothing once they are applied, when there are none, or when the user backs out.
 */
export async function runEdit(server: RigServer, params: EditParams): Promise<Refusal | undefined> {
	const { textDocument } = params;
	// VS Code would change the text of a file in a zip, and then neither mark it as changed nor save it.
	if (workspace.fs.isWritableFileSystem(fileBehind(Uri.parse(textDocument.uri)).scheme) === false) return READ_ONLY;
	const result = await withProgress("Working out the edit", (token) => server.request("rigscope/edit", params, token));
	if (result === "cancelled") return undefined;
	if (!result) return MOVED_ON;
	if ("refusal" in result) return result;
	if ("question" in result) {
		const sketch = await ask(result.question);
		return sketch && runEdit(server, { textDocument, sketch });
	}
	const document = await workspace.openTextDocument(Uri.parse(textDocument.uri));
	const hasMovedOn = (): boolean => textDocument.version !== null && document.version !== textDocument.version;
	if (hasMovedOn()) return MOVED_ON;
	const edits = result.edits.map(({ range: { start, end }, newText }) =>
		TextEdit.replace(new Range(start.line, start.character, end.line, end.character), newText),
	);
	// VS Code reports an edit that changes nothing as one that failed.
	if (edits.every(({ range, newText }) => document.getText(range) === newText)) {
		// After a command the user waits for a result. A drag that ends where it began needs no word.
		if ("sketch" in params) void window.showInformationMessage(`${plainText(result.title)}: nothing needs to change.`);
		return undefined;
	}
	if (!(await isAccepted(result))) return undefined;
	const refused = hasMovedOn() ? MOVED_ON : await apply(document.uri, edits);
	if (!refused && result.reveal !== undefined) await moveCursor(server, document, result.reveal);
	return refused;
}

/** The preview follows the cursor, and so shows what the edit has made. */
async function moveCursor(server: RigServer, document: TextDocument, pointer: string): Promise<void> {
	const textDocument = { uri: document.uri.toString(), version: document.version };
	const range = await server.request("rigscope/reveal", { textDocument, pointer });
	const editor = window.activeTextEditor;
	if (!range || editor?.document !== document) return;
	const { line, character } = range.start;
	editor.selection = new Selection(line, character, line, character);
	editor.revealRange(editor.selection, TextEditorRevealType.InCenterIfOutsideViewport);
}

export const MOVED_ON: Refusal = { refusal: "The file has changed since this edit was asked for, so it was not made." };
const READ_ONLY: Refusal = { refusal: "This file is read-only, so it cannot be edited. Edit a copy of it." };
const MOST_SHOWN = 20;

export async function isAccepted({ title, sideEffects }: Omit<PlannedEdit, "edits">): Promise<boolean> {
	if (sideEffects.length === 0) return true;
	const lines = sideEffects.map((sentence) => `• ${plainText(sentence)}`);
	if (lines.length <= MOST_SHOWN) return confirm(`${title}?`, { modal: true, detail: lines.join("\n") });
	// A dialog does not scroll, so a long list opens beside the text.
	const list = await workspace.openTextDocument({ content: [`${title}:`, ...lines].join("\n"), language: "plaintext" });
	await window.showTextDocument(list, { viewColumn: ViewColumn.Beside, preserveFocus: true });
	return confirm(`${title}? Its side effects are listed beside the text.`, {});
}

async function confirm(question: string, options: MessageOptions): Promise<boolean> {
	return (await window.showWarningMessage(plainText(question), options, "Apply")) !== undefined;
}

export async function apply(uri: Uri, edits: TextEdit[]): Promise<Refusal | undefined> {
	const edit = new WorkspaceEdit();
	edit.set(uri, edits);
	return (await workspace.applyEdit(edit))
		? undefined
		: { refusal: "VS Code did not apply the edit. The file may be read-only." };
}
