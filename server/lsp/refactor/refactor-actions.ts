import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import { refactoring } from "../../../core";
import type { Span } from "../../../core/protocol/problem";
import type { OpenDocument } from "../open-document";
import type { Session } from "../session";
import type { EditParams } from "./asked-edit";
import { REFACTOR_COMMAND } from "./serve-refactor";

/** The refactorings at a cursor. Those that need answers go only to a client that has a command to ask for them. */
export function refactorActions(open: OpenDocument, span: Span, { options, commands }: Session): CodeAction[] {
	if (!options.refactorCommand && !commands.has(REFACTOR_COMMAND)) return [];
	const offers = open.rig ? refactoring.offers(open.rig, span) : [];
	return offers
		.filter(({ sketch }) => options.refactorCommand || !sketch.ask?.length)
		.map(({ label: title, sketch }) => {
			const params: EditParams = { textDocument: { uri: open.id, version: open.version }, sketch };
			const command = { title, command: options.refactorCommand ?? REFACTOR_COMMAND, arguments: [params] };
			return { title, kind: CodeActionKind.RefactorRewrite, command };
		});
}
