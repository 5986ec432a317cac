import { FileType, Uri, window, workspace } from "vscode";
import type { ExportRequest } from "../../../core/protocol/review-calls";
import { baseName } from "../../../core/sniff/file-names";
import { chooseNewFolder } from "../choose-new-folder";
import { fileName } from "../file-name";
import { safePath } from "../safe-path";
import { fileStems } from "./file-stems";

/** A file or a new folder that is written under a hidden name, and takes its own only when it is whole. */
export class ExportTarget {
	private readonly draft: Uri;
	private writing: PromiseLike<unknown> | undefined;

	private constructor(
		readonly uri: Uri,
		private readonly isFolder: boolean,
	) {
		this.draft = Uri.joinPath(uri, "..", `.rigscope-${crypto.randomUUID()}.tmp`);
	}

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
		if (file && (await isFolder(file))) throw new Error(`${fileName(file)} is a folder.`);
		return file && new ExportTarget(file, false);
	}

	async write(path: string, bytes: Uint8Array): Promise<void> {
		const file = this.isFolder ? Uri.joinPath(this.draft, ...safePath(path)) : this.draft;
		this.writing = workspace.fs.writeFile(file, bytes);
		await this.writing;
	}

	/** The save dialog has asked before a file is replaced. A folder never is. */
	async finish(): Promise<void> {
		await workspace.fs.rename(this.draft, this.uri, { overwrite: !this.isFolder });
	}

	async discard(): Promise<void> {
		if (!this.writing) return;
		await Promise.allSettled([this.writing]);
		// A write that failed may have made nothing to delete.
		await Promise.allSettled([workspace.fs.delete(this.draft, { recursive: true, useTrash: false })]);
	}
}

async function isFolder(uri: Uri): Promise<boolean> {
	const [status] = await Promise.allSettled([workspace.fs.stat(uri)]);
	return status.status === "fulfilled" && (status.value.type & FileType.Directory) !== 0;
}
