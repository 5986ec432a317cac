import { commands, type Disposable, type ExtensionContext, Uri, ViewColumn, window, workspace } from "vscode";

/** The command that opens a copy of the sample rig, with its preview. The copy keeps the user's edits. */
export function registerOpenSample({ extensionUri, globalStorageUri }: ExtensionContext): Disposable {
	return commands.registerCommand("rigscope.openSample", async () => {
		const copy = Uri.joinPath(globalStorageUri, SAMPLE);
		await copyMissingFiles(Uri.joinPath(extensionUri, "examples", SAMPLE), copy);
		const rig = Uri.joinPath(copy, `${SAMPLE}.json`);
		await window.showTextDocument(rig, { viewColumn: ViewColumn.One, preview: false });
		await commands.executeCommand("rigscope.openPreview", rig);
	});
}

const SAMPLE = "lantern-fox";

async function copyMissingFiles(from: Uri, to: Uri): Promise<void> {
	await workspace.fs.createDirectory(to);
	const present = new Set((await workspace.fs.readDirectory(to)).map(([name]) => name));
	// On the web an extension's folder cannot be listed. And a true copy of an installed file may be read-only too.
	for (const name of ["json", "atlas", "png"].map((extension) => `${SAMPLE}.${extension}`)) {
		if (present.has(name)) continue;
		await workspace.fs.writeFile(Uri.joinPath(to, name), await workspace.fs.readFile(Uri.joinPath(from, name)));
	}
}
