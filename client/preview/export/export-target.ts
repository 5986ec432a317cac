import { FileType, Uri, window, workspace } from "vscode";
import type { ExportRequest } from "../../../core/protocol/review-calls";
import { baseName } from "../../../core/sniff/file-names";
import { chooseNewFolder } from "../choose-new-folder";
import { fileName } from "../file-name";
import { safePath } from "../safe-path";
import { fileStems } from "./file-stems";

/** A file or a new folder that is written under a hidden name, and takes its own only when it is whole. */
export class ExportTarget {
	private writing: PromiseLike<unknown> | undefined;

	private constructor(
		readonly uri: Uri,
		private readonly isFolder: boolean,
		private readonly draft = Uri.joinPath(uri, "..", `.rigscope-${crypto.randomUUID()}.tmp`),
	) {}

	/** Undefined when the user backs out. */
	static async choose(rig: Uri, { names, extension }: ExportRequest): Promise<ExportTarget | undefined> {
		const name = fileStems([baseName(fileName(rig)), names.length === 1 ? (names[0] ?? "") : "animations"]).join("-");
		if (extension === undefined) {
			const folder = await chooseNewFolder(rig, name, { title: `Export "${name}" into`, openLabel: "Export Here" });
			return folder && new ExportTarget(folder, true);
		}
		const defaultUri = Uri.joinPath(rig, "..", `${name}.${fileStems([extension])[0]}`);
		const filters = { [extension.toUpperCase()]: [extension] };
		const file = await window.showSaveDialog({ title: "Export", saveLabel: "Export", defaultUri, filters });
		if (!file) return undefined;
		if (await isFolder(file)) throw new Error(`${fileName(file)} is a folder.`);
		// A browser grants the chosen file but not its folder, and itself replaces a file only when all is written.
		const hasFolder = await isFolder(Uri.joinPath(file, ".."));
		return new ExportTarget(file, false, hasFolder ? undefined : file);
	}

	async write(path: string, bytes: Uint8Array): Promise<void> {
		const file = this.isFolder ? Uri.joinPath(this.draft, ...safePath(path)) : this.draft;
		this.writing = workspace.fs.writeFile(file, bytes);
		await this.writing;
	}

	/** The save dialog has asked before a file is replaced. A folder never is. */
	async finish(): Promise<void> {
		if (this.draft === this.uri) return;
		try {
			await workspace.fs.rename(this.draft, this.uri, { overwrite: !this.isFolder });
		} catch (error) {
			if (!this.isFolder) throw error;
			// A browser cannot rename a folder.
			await workspace.fs.copy(this.draft, this.uri, { overwrite: false });
			await this.discard();
		}
	}

	async discard(): Promise<void> {
		if (!this.writing || this.draft === this.uri) return;
		await Promise.allSettled([this.writing]);
		// A write that failed may have made nothing to delete.
		await Promise.allSettled([workspace.fs.delete(this.draft, { recursive: true, useTrash: false })]);
	}
}

async function isFolder(uri: Uri): Promise<boolean> {
	const [status] = await Promise.allSettled([workspace.fs.stat(uri)]);
	return status.status === "fulfilled" && (status.value.type & FileType.Directory) !== 0;
}
