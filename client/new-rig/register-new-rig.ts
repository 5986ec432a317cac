import { commands, type Disposable, Uri, ViewColumn, window, workspace } from "vscode";
import type { NewRig, Requests } from "../../core/protocol/requests";
import { FORMAT_VERSIONS, type FormatVersion } from "../../core/protocol/version";
import { plainText } from "../plain-text";
import { withProgress } from "../refactor/with-progress";
import type { RigServer } from "../rig-server";

/** The command that starts a rig. The explorer's menu gives it a folder or an atlas, and the palette nothing. */
export function registerNewRig(server: RigServer): Disposable {
	return commands.registerCommand("rigscope.newRig", async (clicked?: unknown) => {
		const source = clicked instanceof Uri ? clicked : await askForSource();
		const rig = source && (await askForRig(server, source.toString()));
		if (!rig) return;
		const uri = Uri.parse(rig.uri);
		await workspace.fs.writeFile(uri, new TextEncoder().encode(rig.text));
		await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preview: false });
		await commands.executeCommand("rigscope.openPreview", uri);
		if (rig.notes.length > 0) void window.showWarningMessage(plainText(rig.notes.join(" ")));
	});
}

/** On Windows and Linux, one dialog cannot offer both files and folders. */
async function askForSource(): Promise<Uri | undefined> {
	const kinds = [
		{ label: "A folder of images", dialog: { canSelectFolders: true, canSelectFiles: false } },
		{ label: "An atlas", dialog: { filters: { "Spine atlas": ["atlas", "txt", "bytes"] } } },
	];
	const kind = await window.showQuickPick(kinds, { placeHolder: "Start the rig from what?" });
	const defaultUri = workspace.workspaceFolders?.[0]?.uri;
	return (
		kind &&
		(await window.showOpenDialog({ ...kind.dialog, defaultUri, title: kind.label, openLabel: "Start Rig" }))?.[0]
	);
}

async function askForRig(server: RigServer, source: string): Promise<NewRig | undefined> {
	// A first try tells the project's version, and refuses a bad source before any question.
	const usual = await plan(server, { source });
	const version = usual && (await askForVersion(usual.version));
	const rig = version && (version === usual.version ? usual : await plan(server, { source, version }));
	if (!rig) return undefined;
	const defaultUri = Uri.parse(rig.uri);
	const exists = await workspace.fs.stat(defaultUri).then(
		() => true,
		() => false,
	);
	if (!exists) return rig;
	// The dialog asks before it gives the name of a file that exists.
	const output = await window.showSaveDialog({ defaultUri, title: "That name is taken. Save the new rig as" });
	return output && plan(server, { source, version, output: output.toString() });
}

async function askForVersion(usual: FormatVersion): Promise<FormatVersion | undefined> {
	const items = [...new Set([usual, ...FORMAT_VERSIONS.toReversed()])].map((version) => ({
		label: `Spine ${version}`,
		version,
	}));
	return (await window.showQuickPick(items, { placeHolder: "Which runtime will load the rig?" }))?.version;
}

async function plan(server: RigServer, params: Requests["rigscope/newRig"]["params"]): Promise<NewRig | undefined> {
	const result = await withProgress("Reading the images", (token) => server.request("rigscope/newRig", params, token));
	if (!result || result === "cancelled") return undefined;
	if ("refusal" in result) return void window.showWarningMessage(plainText(result.refusal));
	return result;
}
