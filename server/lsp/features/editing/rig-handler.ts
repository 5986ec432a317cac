import type { CancellationToken, TextDocumentIdentifier } from "vscode-languageserver";
import type { RigAnalysis } from "../../../../core";
import type { FoundArt } from "../../../project/find-art";
import { findSurroundings } from "../../../project/find-surroundings";
import type { OpenDocument } from "../../open-document";
import type { Session } from "../../session";

/** A guarded handler for a request about one rig. Any other document gets null. */
export function rigHandler<Params extends { readonly textDocument: TextDocumentIdentifier }, Result>(
	session: Session,
	method: string,
	answer: (params: Params, document: RigAnalysis, open: OpenDocument) => Result | Promise<Result>,
): (params: Params, token: CancellationToken) => Promise<Result | null> {
	return session.guard(method, (params: Params) => {
		const open = session.document(params.textDocument.uri);
		return open?.rig ? answer(params, open.rig, open) : null;
	});
}

/** Waits for something, and throws ContentModified if the document was edited meanwhile. */
export async function whileUnchanged<Value>(
	session: Session,
	open: OpenDocument,
	work: Promise<Value>,
): Promise<Value> {
	const { id: uri, version } = open;
	const value = await work;
	session.documentAt({ uri, version });
	return value;
}

export async function artOf(session: Session, document: RigAnalysis, open: OpenDocument): Promise<FoundArt> {
	return (await findSurroundings(open.uri, document, session.files)).art;
}

/** Whether the editor treats the document as plain JSON, and so outlines, folds and formats it itself. */
export function hasOwnJsonSupport(session: Session, { languageId }: OpenDocument): boolean {
	return session.options.syntaxCheckedLanguages?.includes(languageId === "jsonc" ? "json" : languageId) === true;
}
