import type { ExecuteCommandParams, ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session";

/** Runs the commands that the features before it have put in `session.commands`. */
export function serveCommands(session: Session): ServerCapabilities {
	const { connection, commands } = session;
	if (commands.size === 0) return {};
	connection.onExecuteCommand(
		session.guard(
			"workspace/executeCommand",
			({ command, arguments: given }: ExecuteCommandParams, token) =>
				commands.get(command)?.(given?.[0], token) ?? null,
		),
	);
	return { executeCommandProvider: { commands: [...commands.keys()] } };
}
