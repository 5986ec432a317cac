import { type Uri, workspace } from "vscode";
import { toBase64 } from "../core/base/base64";
import type { RigServer } from "./rig-server";

/** Gives a file new content in one step, so that a crash leaves the old or the new. */
export async function replaceFile(file: Uri, bytes: Uint8Array, server: RigServer): Promise<void> {
	// VS Code writes a local file in place, and its rename deletes first. A browser itself replaces one when all is written.
	const isReplaced = await server.request("rigscope/replaceFile", { uri: file.toString(), base64: toBase64(bytes) });
	if (!isReplaced) await workspace.fs.writeFile(file, bytes);
}
