import { commands, Disposable, Uri, workspace } from "vscode";
import { REQUIRE_NAMES } from "../core/protocol/config";

/** An edit to a closed config would stay unsaved, and the command line would then disagree with the editor. */
export const SAVE_COMMAND = "rigscope.saveConfig";

/** The commands around the code actions that write to rigscope.config.json. */
export function registerConfigCommands(): Disposable {
	return Disposable.from(
		commands.registerCommand(SAVE_COMMAND, async (uri: string) => {
			await (await workspace.openTextDocument(Uri.parse(uri))).save();
		}),
		commands.registerCommand("rigscope.requireNames", () =>
			commands.executeCommand("editor.action.sourceAction", { kind: REQUIRE_NAMES, apply: "first" }),
		),
	);
}
