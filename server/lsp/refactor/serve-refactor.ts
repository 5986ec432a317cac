import type { ExecuteCommandParams, ServerCapabilities } from "vscode-languageserver";
import { rangeEditOf } from "../ranges";
import type { Session } from "../session";
import { AskedEdit } from "./asked-edit";
import { REFACTOR_COMMAND, refactorThroughMessages } from "./refactor-through-messages";

/** `rigscope/edit`, and a command that does the same for an editor with no code for Rigscope. */
export function serveRefactor(session: Session): ServerCapabilities {
	session.onRequest("rigscope/edit", async (params, token) => {
		const asked = AskedEdit.of(params, session, token);
		if ("refusal" in asked) return asked;
		const result = await asked.workOut();
		if (!("edits" in result)) return result;
		return { ...result, edits: result.edits.map((edit) => rangeEditOf(edit, asked.open.source)) };
	});
	if (session.options.refactorCommand) return {};
	session.connection.onExecuteCommand(
		session.guard("workspace/executeCommand", ({ command, arguments: given }: ExecuteCommandParams, token) =>
			command === REFACTOR_COMMAND ? refactorThroughMessages(given?.[0], session, token) : null,
		),
	);
	return { executeCommandProvider: { commands: [REFACTOR_COMMAND] } };
}
