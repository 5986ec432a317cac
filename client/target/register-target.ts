import { commands, Disposable, languages, StatusBarAlignment, type TextDocument, window, workspace } from "vscode";
import { engineName } from "../../core/protocol/engine";
import type { Target } from "../../core/protocol/requests";
import type { RigServer } from "../rig-server";
import { isRigDocument } from "../skeleton-detector";
import { chooseTarget } from "./choose-target";

const COMMAND = "rigscope.chooseTarget";

/** The status bar's item for the Spine version and the engines that the active rig is checked for. */
export function registerTarget(server: RigServer): Disposable {
	const item = window.createStatusBarItem("rigscope.target", StatusBarAlignment.Right, 100);
	item.name = "Spine Version and Engine";
	item.command = COMMAND;
	const targetOf = async (rig: TextDocument | undefined): Promise<Target | null | undefined> =>
		rig && server.request("rigscope/target", { uri: rig.uri.toString() });

	const refresh = async (): Promise<void> => {
		const rig = activeRig();
		// The client tells the user when the server has failed.
		const target = await targetOf(rig).catch(() => undefined);
		if (rig !== activeRig()) return;
		if (!target) return item.hide();
		item.text = `Spine ${versionText(target)} · ${enginesText(target)}`;
		item.tooltip = "Rigscope checks this rig for that Spine version and engine. Click to change them.";
		item.show();
	};
	void refresh();

	return Disposable.from(
		item,
		window.onDidChangeActiveTextEditor(refresh),
		workspace.onDidOpenTextDocument(refresh),
		server.onDidChangeFiles(refresh),
		// A check has just read the header, which an edit may have changed.
		languages.onDidChangeDiagnostics(refresh),
		commands.registerCommand(COMMAND, async () => {
			const target = await targetOf(activeRig());
			if (target) await chooseTarget(server, target);
			else void window.showInformationMessage("Open a Spine skeleton to choose its version and engine.");
		}),
	);
}

function activeRig(): TextDocument | undefined {
	const document = window.activeTextEditor?.document;
	return document && isRigDocument(document) ? document : undefined;
}

function versionText({ version: format, stated, runtime }: Target): string {
	const version = stated ?? format;
	return runtime === null || runtime === version ? version : `${runtime} (file is ${version})`;
}

function enginesText({ engines, project }: Target): string {
	if (engines.length === 0) return project ? `${project} (detected)` : "any engine";
	return engines.map((engine) => engineName(engine, project ?? undefined)).join(", ");
}
