import type { Requests } from "../../../core/protocol/requests";
import { spanOf } from "../ranges";
import type { Session } from "../session";
import { workspaceEdit } from "../workspace-edit";

type EditRequest = Requests["rigscope/edit"];

export const REFACTOR_COMMAND = "rigscope.applyRefactoring";

/** Carries out an edit that needs no answers with plain LSP: a message to confirm its side effects, then the edit. */
export async function refactorThroughMessages(
	params: EditRequest["params"],
	edit: (params: EditRequest["params"]) => EditRequest["result"],
	session: Session,
): Promise<null> {
	const { window, workspace } = session.connection;
	const result = edit(params);
	if (!("edits" in result)) {
		await window.showWarningMessage(
			"refusal" in result ? result.refusal : "This edit needs answers that only rigscope/edit can take.",
		);
		return null;
	}
	const { title, edits, sideEffects } = result;
	const message = [`${title}?`, ...sideEffects].join("\n");
	if (sideEffects.length > 0 && !(await window.showWarningMessage(message, { title: "Apply" }))) return null;
	// This throws if the text has changed while the message was up.
	const open = session.documentAt(params.textDocument);
	if (!open) return null;
	const textEdits = edits.map(({ range, newText }) => ({ ...spanOf(range, open.source), text: newText }));
	await workspace.applyEdit({ label: title, edit: workspaceEdit(textEdits, open, session) });
	return null;
}
