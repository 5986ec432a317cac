import { type OpenDialogOptions, Uri, window, workspace } from "vscode";
import { folderOf } from "../bundle/bundle-uri";
import { freeName } from "./safe-path";

/** Asks where a folder is to go, starting beside the rig. A `name` that is taken there gets a number. */
export async function chooseNewFolder(
	rig: Uri,
	name: string,
	wording: Pick<OpenDialogOptions, "title" | "openLabel">,
): Promise<Uri | undefined> {
	const picked = await window.showOpenDialog({
		...wording,
		defaultUri: folderOf(rig),
		canSelectFiles: false,
		canSelectFolders: true,
	});
	const parent = picked?.[0];
	if (!parent) return undefined;
	const taken = new Set((await workspace.fs.readDirectory(parent)).map(([entry]) => entry.toLowerCase()));
	return Uri.joinPath(parent, freeName(name, "", taken));
}
