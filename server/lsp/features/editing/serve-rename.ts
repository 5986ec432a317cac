import {
	LSPErrorCodes,
	type PrepareRenameParams,
	type RenameParams,
	ResponseError,
	type ServerCapabilities,
} from "vscode-languageserver";
import { editor } from "../../../../core";
import type { Refusal } from "../../../../core/protocol/intents";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { workspaceEdit } from "../../workspace-edit";
import { rigHandler } from "./rig-handler";

export function serveRename(session: Session): ServerCapabilities {
	session.connection.onPrepareRename(
		rigHandler(session, "textDocument/prepareRename", ({ position }: PrepareRenameParams, rig, { source }) => {
			const { span, symbol } = granted(editor.renamable(rig, source.offsetAt(position)));
			return { range: rangeOf(span, source), placeholder: symbol.name };
		}),
	);
	session.connection.onRenameRequest(
		rigHandler(session, "textDocument/rename", ({ position, newName }: RenameParams, rig, open) => {
			const { symbol } = granted(editor.renamable(rig, open.source.offsetAt(position)));
			return workspaceEdit(granted(editor.rename(rig, symbol, newName)).edits, open, session);
		}),
	);
	const prepares = session.client.capabilities.textDocument?.rename?.prepareSupport;
	return { renameProvider: prepares ? { prepareProvider: true } : true };
}

/** Editors show the message of a failed request to the user. */
function granted<Result extends object>(result: Result | Refusal): Result {
	if ("refusal" in result) throw new ResponseError(LSPErrorCodes.RequestFailed, result.refusal);
	return result;
}
