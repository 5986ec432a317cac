import { type CodeAction, CodeActionKind } from "vscode-languageserver";
import { refactoring } from "../../../core";
import type { Choice } from "../../../core/protocol/intents";
import type { Problem, Span } from "../../../core/protocol/problem";
import type { OpenDocument } from "../open-document";
import type { Session } from "../session";
import { toDiagnostic } from "../to-diagnostics";
import type { EditParams } from "./asked-edit";
import { REFACTOR_COMMAND } from "./serve-refactor";

/** The refactorings at a cursor. Those that need answers go only to a client that has a command to ask for them. */
export function refactorActions(open: OpenDocument, span: Span, session: Session): CodeAction[] {
	return asActions(open.rig ? refactoring.offers(open.rig, span) : [], open, session);
}

/** The warning on a file of an old version offers each upgrade as a quick fix. */
export function upgradeFixes(problems: readonly Problem[], open: OpenDocument, session: Session): CodeAction[] {
	const warning = problems.find(({ code }) => code === "unsupported-version");
	if (!warning || !open.rig) return [];
	const upgrades = refactoring.offers(open.rig, warning).filter(({ sketch }) => sketch.kind === "upgrade");
	const diagnostics = [toDiagnostic(warning, open.source, open.id, session)];
	return asActions(upgrades, open, session).map((action) => ({
		...action,
		kind: CodeActionKind.QuickFix,
		diagnostics,
	}));
}

function asActions(offers: readonly Choice[], open: OpenDocument, { options, commands }: Session): CodeAction[] {
	if (!options.refactorCommand && !commands.has(REFACTOR_COMMAND)) return [];
	return offers
		.filter(({ sketch }) => options.refactorCommand || !sketch.ask?.length)
		.map(({ label: title, sketch }) => {
			const params: EditParams = { textDocument: { uri: open.id, version: open.version }, sketch };
			const command = { title, command: options.refactorCommand ?? REFACTOR_COMMAND, arguments: [params] };
			return { title, kind: CodeActionKind.RefactorRewrite, command };
		});
}
