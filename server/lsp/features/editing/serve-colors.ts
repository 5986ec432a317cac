import type { ColorPresentationParams, DocumentColorParams, ServerCapabilities } from "vscode-languageserver";
import { editor } from "../../../../core";
import { rangeOf } from "../../ranges";
import type { Session } from "../../session";
import { rigHandler } from "./rig-handler";

/** Swatches, and the spelling of what is picked. */
export function serveColors(session: Session): ServerCapabilities {
	const swatches = rigHandler(session, "textDocument/documentColor", (_: DocumentColorParams, rig, { source }) =>
		editor.colors(rig).map(({ color: [red, green, blue, alpha], ...span }) => ({
			range: rangeOf(span, source),
			color: { red, green, blue, alpha },
		})),
	);
	const spellings = rigHandler(
		session,
		"textDocument/colorPresentation",
		({ range, color }: ColorPresentationParams, rig, { source }) => {
			const label = editor.colorText(rig, source.offsetAt(range.start), [
				color.red,
				color.green,
				color.blue,
				color.alpha,
			]);
			return [{ label, textEdit: { range, newText: label } }];
		},
	);
	// LSP allows no null in answer to these two.
	session.connection.onDocumentColor(async (params, token) => (await swatches(params, token)) ?? []);
	session.connection.onColorPresentation(async (params, token) => (await spellings(params, token)) ?? []);
	return { colorProvider: true };
}
