import {
	LSPErrorCodes,
	type PrepareRenameParams,
	type RenameParams,
	ResponseError,
	type ServerCapabilities,
} from "vscode-languageserver";
import { prepareRename, renameSymbol } from "../../../../core/features/symbols/rename";
import type { Refusal } from "../../../../core/protocol/intents";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { workspaceEdit } from "../../workspace-edit";
import { rigHandler } from "./rig-handler";

export function serveRename(session: Session): ServerCapabilities {
	session.connection.onPrepareRename(
		rigHandler(session, "textDocument/prepareRename", ({ position }: PrepareRenameParams, { rig, source }) => {
			const { span, symbol } = granted(prepareRename(rig, source.offsetAt(position)));
			return { range: rangeOf(span, source), placeholder: symbol.name };
		}),
	);
	session.connection.onRenameRequest(
		rigHandler(session, "textDocument/rename", ({ position, newName }: RenameParams, { rig, source }, open) => {
			const { symbol } = granted(prepareRename(rig, source.offsetAt(position)));
			return workspaceEdit(granted(renameSymbol(rig, symbol, newName)).edits, open, session);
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
