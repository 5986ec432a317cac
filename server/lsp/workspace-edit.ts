import type { WorkspaceEdit } from "vscode-languageserver";
import type { TextEdit } from "../../core/protocol/problem";
import type { OpenDocument } from "./open-document";
import { rangeEditOf } from "./ranges";
import type { Session } from "./session";

/** Where the client can, it refuses the edit once the document has moved on. */
export function workspaceEdit(textEdits: readonly TextEdit[], open: OpenDocument, session: Session): WorkspaceEdit {
	const edits = textEdits.map((edit) => rangeEditOf(edit, open.source));
	return session.client.capabilities.workspace?.workspaceEdit?.documentChanges
		? { documentChanges: [{ textDocument: { uri: open.id, version: open.version }, edits }] }
		: { changes: { [open.id]: edits } };
}
