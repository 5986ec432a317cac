import { Uri } from "vscode";
import { fileBehind } from "../../core/protocol/binary-uri";
import { fileName } from "../preview/file-name";

export const BUNDLE_SCHEME = "rigscope-zip";

/**
 * A path in a zip, under a folder with the zip's name for people to see. The authority says which zip, so that no ".."
 * leads out of it. It is in hexadecimal because VS Code folds an authority's case.
 */
export function bundleUri(zip: Uri, path: string): Uri {
	const authority = Array.from(zip.toString(), (letter) => letter.charCodeAt(0).toString(16).padStart(2, "0")).join("");
	return Uri.from({ scheme: BUNDLE_SCHEME, authority, path: `/${fileName(zip)}/${path}` });
}

export function zipOf({ authority }: Uri): Uri {
	return Uri.parse(authority.replace(/../g, (digits) => String.fromCharCode(Number.parseInt(digits, 16))));
}

/** The folder where a dialog about a rig starts: its own, or that of its zip. */
export function folderOf(rig: Uri): Uri {
	const file = fileBehind(rig);
	return Uri.joinPath(file.scheme === BUNDLE_SCHEME ? zipOf(file) : file, "..");
}
