import { FileType, Uri, window, workspace } from "vscode";
import type { ExportRequest } from "../../../core/protocol/review-calls";
import { baseName } from "../../../core/sniff/file-names";
import { folderOf } from "../../bundle/bundle-uri";
import { chooseNewFolder } from "../choose-new-folder";
import { fileName } from "../file-name";
import { fileStems, safePath } from "../safe-path";
import type { UnfinishedExports } from "./unfinished-exports";

/** A file or a new folder that is written under a hidden name, and takes its own only when it is whole. */
export class ExportTarget {
	private writing: PromiseLike<unknown> | undefined;
	private firstFile: Uri | undefined;

	private constructor(
		readonly uri: Uri,
		private readonly isFolder: boolean,
		private readonly unfinished: UnfinishedExports,
		private readonly draft = Uri.joinPath(uri, "..", `.rigscope-${crypto.randomUUID()}.tmp`),
	) {}

	/** Undefined when the user backs out. */
	static async choose(
		rig: Uri,
		{ names, extension }: ExportRequest,
		unfinished: UnfinishedExports,
	): Promise<ExportTarget | undefined> {
		const name = fileStems([baseName(fileName(rig)), names.length === 1 ? (names[0] ?? "") : "animations"]).join("-");
		if (extension === undefined) {
			const folder = await chooseNewFolder(rig, name, { title: `Export "${name}" into`, openLabel: "Export Here" });
			return folder && new ExportTarget(folder, true, unfinished);
		}
		const defaultUri = Uri.joinPath(folderOf(rig), `${name}.${fileStems([extension])[0]}`);
		const filters = { [extension.toUpperCase()]: [extension] };
		const file = await window.showSaveDialog({ title: "Export", saveLabel: "Export", defaultUri, filters });
		if (!file) return undefined;
		if (await isFolder(file)) throw new Error(`${fileName(file)} is a folder.`);
		// A browser grants the chosen file but not its folder, and itself replaces a file only when all is written.
		const hasFolder = await isFolder(Uri.joinPath(file, ".."));
		return new ExportTarget(file, false, unfinished, hasFolder ? undefined : file);
	}

	async write(path: string, bytes: Uint8Array): Promise<void> {
		const file = this.isFolder ? Uri.joinPath(this.draft, ...safePath(path)) : this.draft;
		const noted = this.firstFile || this.isInPlace ? Promise.resolve() : this.unfinished.add(this.draft);
		this.firstFile ??= file;
		this.writing = noted.then(() => workspace.fs.writeFile(file, bytes));
		await this.writing;
	}

	/** The save dialog has asked before a file is replaced. A folder never is. */
	async finish(): Promise<void> {
		if (this.isInPlace) return;
		// Another window on this workspace may have taken the draft for a leftover.
		if (this.firstFile) await workspace.fs.stat(this.firstFile);
		try {
			await workspace.fs.rename(this.draft, this.uri, { overwrite: !this.isFolder });
		} catch (error) {
			if (!this.isFolder) throw error;
			// A browser cannot rename a folder.
			await workspace.fs.copy(this.draft, this.uri, { overwrite: false });
		}
		await this.discard();
	}

	async discard(): Promise<void> {
		if (this.isInPlace) return;
		await Promise.allSettled([this.writing]);
		await this.unfinished.delete(this.draft);
	}

	private get isInPlace(): boolean {
		return this.draft === this.uri;
	}
}

async function isFolder(uri: Uri): Promise<boolean> {
	const [status] = await Promise.allSettled([workspace.fs.stat(uri)]);
	return status.status === "fulfilled" && (status.value.type & FileType.Directory) !== 0;
}
