import type { ServerCapabilities } from "vscode-languageserver";
import { refactoring } from "../../../core";
import { refuseTooLargeToEdit } from "../../files/memory-limit";
import { spanOf } from "../ranges";
import type { Session } from "../session";
import { NO_SKELETON } from "./asked-edit";

/** What an editor needs around the intent `pasteAnimation`: to make one, and to learn what to ask before it is sent. */
export function serveCopying(session: Session): ServerCapabilities {
	session.onRequest("rigscope/copyOffers", ({ textDocument, range }) => {
		const rig = session.documentAt(textDocument)?.rig;
		return rig ? refactoring.copyable(rig, spanOf(range, rig.source)) : NO_SKELETON;
	});
	session.onRequest("rigscope/copy", ({ textDocument, keys }) => {
		const rig = session.documentAt(textDocument)?.rig;
		return rig ? refactoring.copy(rig, keys) : NO_SKELETON;
	});
	session.onRequest("rigscope/pasteOutlook", ({ textDocument, intent }) => {
		const rig = session.documentAt(textDocument)?.rig;
		if (!rig) return NO_SKELETON;
		return refuseTooLargeToEdit([intent], rig.source.length) ?? refactoring.outlookOfPaste(rig, intent);
	});
	return {};
}
