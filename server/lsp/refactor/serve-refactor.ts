import type { ExecuteCommandParams, ServerCapabilities } from "vscode-languageserver";
import type { TextEdit } from "../../../core/protocol/problem";
import type { Requests } from "../../../core/protocol/requests";
import { completeSketch } from "../../../core/refactor/complete-sketch";
import { refactor } from "../../../core/refactor/refactor";
import { applyEdits } from "../../../core/text/apply-edits";
import type { SourceText } from "../../../core/text/source-text";
import { rangeEditOf, spanOf } from "../ranges";
import type { Session } from "../session";
import { REFACTOR_COMMAND, refactorThroughMessages } from "./refactor-through-messages";

type EditRequest = Requests["rigscope/edit"];

/** `rigscope/edit`, and a command that does the same for an editor with no code for Rigscope. */
export function serveRefactor(session: Session): ServerCapabilities {
	session.onRequest("rigscope/edit", (params) => edit(params, session));
	if (session.options.refactorCommand) return {};
	session.connection.onExecuteCommand(
		session.guard("workspace/executeCommand", ({ command, arguments: given }: ExecuteCommandParams) =>
			command === REFACTOR_COMMAND
				? refactorThroughMessages(given?.[0], (asked) => edit(asked, session), session)
				: null,
		),
	);
	return { executeCommandProvider: { commands: [REFACTOR_COMMAND] } };
}

function edit({ textDocument, ...asked }: EditRequest["params"], session: Session): EditRequest["result"] {
	const document = session.documentAt(textDocument)?.rig;
	if (!document) return { refusal: "This is not an open Spine skeleton." };
	const { rig, source } = document;
	const completed =
		"intent" in asked ? asked : completeSketch(rig, asked.sketch, asked.range && spanOf(asked.range, source));
	if (!("intent" in completed)) return completed;
	const result = refactor(rig, completed.intent);
	return "refusal" in result
		? result
		: { ...result, edits: fewEnough(result.edits, source).map((it) => rangeEditOf(it, source)) };
}

/** An upgrade of a huge rig is a million edits, which would freeze the editor. It gets one that gives the same text. */
function fewEnough(edits: readonly TextEdit[], source: SourceText): readonly TextEdit[] {
	if (edits.length <= MOST_EDITS) return edits;
	const start = edits.reduce((first, edit) => Math.min(first, edit.start), source.length);
	const end = edits.reduce((last, edit) => Math.max(last, edit.end), 0);
	const edited = applyEdits(source.toString(), edits);
	return [{ start, end, text: edited.slice(start, edited.length - (source.length - end)) }];
}

const MOST_EDITS = 5_000;
