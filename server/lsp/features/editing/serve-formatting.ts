import {
	type DocumentFormattingParams,
	DocumentFormattingRequest,
	DocumentRangeFormattingRequest,
	LSPErrorCodes,
	type Range,
	ResponseError,
	type ServerCapabilities,
	type TextEdit,
} from "vscode-languageserver";
import { editor, type RigAnalysis } from "../../../../core";
import { refuseTooLarge } from "../../../files/memory-limit";
import { rangeEditOf, spanOf } from "../../ranges";
import type { Session } from "../../session";
import { rigHandler } from "./rig-handler";

export function serveFormatting(session: Session): ServerCapabilities {
	const { connection, options, client } = session;
	connection.onDocumentFormatting(rigHandler(session, "textDocument/formatting", format));
	connection.onDocumentRangeFormatting(rigHandler(session, "textDocument/rangeFormatting", format));
	const { formatting, rangeFormatting } = client.capabilities.textDocument ?? {};
	const canChoose = formatting?.dynamicRegistration && rangeFormatting?.dynamicRegistration;
	if (!canChoose || !options.syntaxCheckedLanguages?.length) {
		return { documentFormattingProvider: true, documentRangeFormattingProvider: true };
	}
	// With a second formatter for JSON, VS Code would stop formatting every JSON file until the user chose one.
	const ownLanguage = { documentSelector: [{ language: "spine-json" }] };
	session.initialized.event(() =>
		session.inBackground("Registering the formatter", async () => {
			await connection.client.register(DocumentFormattingRequest.type, ownLanguage);
			await connection.client.register(DocumentRangeFormattingRequest.type, ownLanguage);
		}),
	);
	return {};
}

function format({ range }: DocumentFormattingParams & { range?: Range }, rig: RigAnalysis): TextEdit[] {
	const { source } = rig;
	const tooLarge = !range && refuseTooLarge("format", source.length);
	if (tooLarge) throw new ResponseError(LSPErrorCodes.RequestFailed, tooLarge.refusal);
	return editor.format(rig, range && spanOf(range, source)).map((edit) => rangeEditOf(edit, source));
}
