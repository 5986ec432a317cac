import {
	type ApplyWorkspaceEditParams,
	type CodeAction,
	CodeActionKind,
	type CodeActionParams,
	CodeActionTriggerKind,
	Command,
	type ServerCapabilities,
} from "vscode-languageserver";
import { combineFixes, fixAll } from "../../../core";
import { REQUIRE_NAMES } from "../../../core/protocol/config";
import type { Problem, TextEdit } from "../../../core/protocol/problem";
import { whyTooLarge } from "../../files/memory-limit";
import { type CheckedDocument, checkDocument } from "../check-document";
import { ignoreActions, requireActions } from "../config-actions";
import type { OpenDocument } from "../open-document";
import { spanOf } from "../ranges";
import { refactorActions, upgradeFixes } from "../refactor/refactor-actions";
import type { Session } from "../session";
import { toDiagnostic } from "../to-diagnostics";
import { workspaceEdit } from "../workspace-edit";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.rigscope`;
const FIX_COMMAND = "rigscope.applyFix";

/** Quick fixes, "fix all of this kind", refactorings, and `source.fixAll` for the safe ones. */
export function serveCodeActions(session: Session): ServerCapabilities {
	const { textDocument, workspace } = session.client.capabilities;
	// A client that declares neither, such as a script, could use a fix in no other form.
	if (!textDocument?.codeAction?.codeActionLiteralSupport && workspace?.applyEdit) return serveAsCommands(session);
	session.connection.onCodeAction(session.guard("textDocument/codeAction", (params) => codeActions(params, session)));
	return {
		codeActionProvider: {
			codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL, REQUIRE_NAMES],
		},
	};
}

/** A client that takes no code action literals takes commands, and the server then asks it to apply the edit. */
function serveAsCommands(session: Session): ServerCapabilities {
	const { connection } = session;
	const toCommand = ({ title, edit, command }: CodeAction): Command | [] =>
		edit ? Command.create(title, FIX_COMMAND, { label: title, edit }) : (command ?? []);
	connection.onCodeAction(
		session.guard("textDocument/codeAction", async (params) => (await codeActions(params, session)).flatMap(toCommand)),
	);
	session.commands.set(FIX_COMMAND, async (fix: ApplyWorkspaceEditParams) => {
		await connection.workspace.applyEdit(fix);
		return null;
	});
	return { codeActionProvider: true };
}

async function codeActions(
	{ textDocument, range, context }: CodeActionParams,
	session: Session,
): Promise<CodeAction[]> {
	const open = session.document(textDocument.uri);
	const isAskedFor = (kind: string): boolean | undefined =>
		context.only?.some((only) => `${kind}.`.startsWith(`${only}.`));
	// The Refactor menu needs no problems, and so does not wait for a check.
	if (open && context.only?.length === 1 && isAskedFor(CodeActionKind.RefactorRewrite)) {
		return refactorActions(open, spanOf(range, open.source), session);
	}
	const bare = open && (await checkDocument(open, session, { fixes: false }));
	if (!open || !bare) return [];

	const { start, end } = spanOf(range, open.source);
	const isHere = (problem: Problem): boolean => problem.start <= end && start <= problem.end;
	// The fixes of a thousand problems can take longer than all the rules.
	const checked = bare.problems.some(isHere) || isAskedFor(FIX_ALL) ? await checkDocument(open, session) : bare;
	if (!checked) return [];
	const here = checked.problems.filter(isHere);
	const wantsFixes = isAskedFor(CodeActionKind.QuickFix) ?? true;
	const upgrades = wantsFixes ? upgradeFixes(here, open, session) : [];
	return [
		...(wantsFixes
			? [
					...quickFixes(
						here.filter(({ fixes }) => fixes.length > 0),
						checked,
						open,
						session,
					),
					...upgrades,
					...(await ignoreActions(here, open, session)),
				]
			: []),
		// Some refactoring suits nearly every place, and a light bulb on every line would hide those of the fixes.
		...((isAskedFor(CodeActionKind.RefactorRewrite) ?? context.triggerKind !== CodeActionTriggerKind.Automatic)
			? refactorActions(open, { start, end }, session).filter(({ title }) => !upgrades.some((it) => it.title === title))
			: []),
		// Editors ask for quick fixes at every move of the cursor, and this one takes several checks to work out.
		...(isAskedFor(FIX_ALL) ? fixAllSafe(checked, open, session) : []),
		...(isAskedFor(REQUIRE_NAMES) ? await requireActions(open, session) : []),
	];
}

function quickFixes(here: Problem[], checked: CheckedDocument, open: OpenDocument, session: Session): CodeAction[] {
	const action = (title: string, edits: readonly TextEdit[], problems: readonly Problem[]): CodeAction => ({
		title,
		kind: CodeActionKind.QuickFix,
		diagnostics: problems.map((problem) => toDiagnostic(problem, open.source, open.id, session)),
		edit: workspaceEdit(edits, open, session),
	});
	const takesPreferred = session.client.capabilities.textDocument?.codeAction?.isPreferredSupport;
	const single = here.flatMap((problem) =>
		problem.fixes.map(({ title, edits, safe }) => ({
			...action(title, edits, [problem]),
			isPreferred: takesPreferred ? safe : undefined,
		})),
	);
	const ofKind = [...new Set(here.map(({ code }) => code))].flatMap((code) => {
		const hasCode = (problem: Problem): boolean => problem.code === code;
		const { edits, count } = combineFixes(checked.problems.filter(hasCode).flatMap(({ fixes }) => fixes[0] ?? []));
		return count > 1 ? [action(`Fix all ${count} ${code} problems`, edits, here.filter(hasCode))] : [];
	});
	return [...single, ...ofKind];
}

function fixAllSafe(checked: CheckedDocument, open: OpenDocument, session: Session): CodeAction[] {
	if (!checked.problems.some(({ fixes }) => fixes[0]?.safe) || whyTooLarge("fix", open.source.length)) return [];
	const { edits } = fixAll(open.source.toString(), checked.recheck);
	return [{ title: "Fix all problems that have a safe fix", kind: FIX_ALL, edit: workspaceEdit(edits, open, session) }];
}
