import { type Memento, Uri, workspace } from "vscode";

const KEY = "rigscope.export.unfinished.v1";

/**
 * The hidden files and folders that exports are being written to. An extension cannot use `workspace.fs` while its
 * window closes or reloads, so they are noted in storage, and deleted when the workspace is next open.
 */
export class UnfinishedExports {
	constructor(private readonly storage: Memento) {}

	async add(draft: Uri): Promise<void> {
		await this.storage.update(KEY, [...this.drafts(), draft.toString()]);
	}

	async delete(draft: Uri): Promise<void> {
		// It may have been renamed, or never written.
		await Promise.allSettled([workspace.fs.delete(draft, { recursive: true, useTrash: false })]);
		const others = this.drafts().filter((other) => other !== draft.toString());
		await this.storage.update(KEY, others);
	}

	async deleteAll(): Promise<void> {
		for (const draft of this.drafts()) await this.delete(Uri.parse(draft));
	}

	private drafts(): readonly string[] {
		return this.storage.get(KEY, []);
	}
}
