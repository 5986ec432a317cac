import type { CancellationToken } from "vscode-languageserver";
import type { Session } from "../session";
import { workspaceEdit } from "../workspace-edit";
import { AskedEdit, type EditParams } from "./asked-edit";

export const REFACTOR_COMMAND = "rigscope.applyRefactoring";

/** Carries out an edit that needs no answers with plain LSP: a message to confirm its side effects, then the edit. */
export async function refactorThroughMessages(
	params: EditParams,
	session: Session,
	token: CancellationToken,
): Promise<null> {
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
