import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver";

/** Ends a request's handler with the answer that a cancelled request is due. */
export function stopIfCancelled(token: CancellationToken): void {
	if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
}
