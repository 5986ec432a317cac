import { commands, type Disposable, ProgressLocation, Uri, window, workspace } from "vscode";
import type { WorkspaceSummary } from "../core/protocol/requests";
import { plainText } from "./plain-text";
import type { RigServer } from "./rig-server";

/** The command that checks every skeleton in the workspace, open or not. */
export function registerCheckWorkspace(server: RigServer): Disposable {
	return commands.registerCommand("rigscope.checkWorkspace", async (): Promise<WorkspaceSummary | undefined> => {
		if (!workspace.workspaceFolders?.length) {
			void window.showInformationMessage("Open a folder to check the skeletons in it.");
			return undefined;
		}
		const summary = await window.withProgress(
			{ location: ProgressLocation.Notification, title: "Checking the workspace's skeletons", cancellable: true },
			(_, token) => server.request("rigscope/checkWorkspace", {}, token),
		);
		if (summary) await show(summary);
		return summary;
	});
}

async function show({ skeletons, errors, warnings, failures }: WorkspaceSummary): Promise<void> {
	if (errors + warnings > 0) await commands.executeCommand("workbench.panel.markers.view.focus");
	const result = `Skeletons checked: ${skeletons}. Errors: ${errors}. Warnings: ${warnings}.`;
	const [failure] = failures;
	if (!failure) return void window.showInformationMessage(result);
	const path = workspace.asRelativePath(Uri.parse(failure.uri));
	const others = failures.length > 1 ? `, and ${failures.length - 1} more` : "";
	void window.showWarningMessage(plainText(`${result} Could not read ${path} (${failure.reason})${others}.`));
}
