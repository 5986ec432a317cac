import { Uri, workspace } from "vscode";
import { fileName } from "../file-name";

/**
 * The hidden files and folders that exports are being written to. An extension cannot use `workspace.fs` while its
 * window closes or reloads, so each gets a note, and is deleted when the workspace is next open. The notes are files,
 * since a browser may lose what was put in a Memento just before a reload.
 */
export class UnfinishedExports {
	constructor(private readonly notes: Uri) {}

	async add(draft: Uri): Promise<void> {
		const note = `${workspaceId()}\n${draft}`;
		await workspace.fs.writeFile(this.noteOf(draft), new TextEncoder().encode(note));
	}

	async delete(draft: Uri): Promise<void> {
		// The draft may have been renamed, and neither may have been written.
		for (const file of [draft, this.noteOf(draft)]) {
			await Promise.allSettled([workspace.fs.delete(file, { recursive: true, useTrash: false })]);
		}
	}

	/** Those of other workspaces may still be running. */
	async deleteLeftovers(): Promise<void> {
		const entries = await workspace.fs.readDirectory(this.notes).then(undefined, () => []);
		for (const [name] of entries) {
			const note = await workspace.fs.readFile(Uri.joinPath(this.notes, name));
			const [owner, draft] = new TextDecoder().decode(note).split("\n");
			// A note that was cut short could name a folder of the user's.
			if (owner === workspaceId() && draft?.endsWith(`/${name}`)) await this.delete(Uri.parse(draft));
		}
	}

	private noteOf(draft: Uri): Uri {
		return Uri.joinPath(this.notes, fileName(draft));
	}
}

function workspaceId(): string {
	return String(workspace.workspaceFile ?? workspace.workspaceFolders?.[0]?.uri);
}
