import type { CancellationToken, ServerCapabilities } from "vscode-languageserver";
import { rangeEditOf } from "../ranges";
import type { Session } from "../session";
import { workspaceEdit } from "../workspace-edit";
import { AskedEdit, type EditParams } from "./asked-edit";

export const REFACTOR_COMMAND = "rigscope.applyRefactoring";

/** `rigscope/edit`, and a command that does the same for an editor with no code for Rigscope. */
export function serveRefactor(session: Session): ServerCapabilities {
	session.onRequest("rigscope/edit", async (params, token) => {
		const asked = AskedEdit.of(params, session, token);
		if ("refusal" in asked) return asked;
		const result = await asked.workOut();
		if (!("edits" in result)) return result;
		return { ...result, edits: result.edits.map((edit) => rangeEditOf(edit, asked.open.source)) };
	});
	if (!session.options.refactorCommand && session.client.capabilities.workspace?.applyEdit) {
		session.commands.set(REFACTOR_COMMAND, (params, token) => refactorThroughMessages(params, session, token));
	}
	return {};
}

/** Carries out an edit that needs no answers with plain LSP: a message to confirm its side effects, then the edit. */
async function refactorThroughMessages(params: EditParams, session: Session, token: CancellationToken): Promise<null> {
	const { window, workspace } = session.connection;
	const refuse = async (reason: string): Promise<null> => {
		await window.showWarningMessage(reason);
		return null;
	};
	const asked = AskedEdit.of(params, session, token);
	if ("refusal" in asked) return refuse(asked.refusal);
	const result = await asked.workOut();
	if ("refusal" in result) return refuse(result.refusal);
	if ("question" in result) return refuse("This edit needs answers that only rigscope/edit can take.");
	const { title, edits, sideEffects } = result;
	const message = [`${title}?`, ...sideEffects].join("\n");
	if (sideEffects.length > 0 && !(await window.showWarningMessage(message, { title: "Apply" }))) return null;
	asked.stopIfVoid();
	await workspace.applyEdit({ label: title, edit: workspaceEdit(edits, asked.open, session) });
	return null;
}
