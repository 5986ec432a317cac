import {
	Disposable,
	EventEmitter,
	type FileChangeEvent,
	FileChangeType,
	FilePermission,
	type FileStat,
	FileSystemError,
	type FileSystemProvider,
	FileType,
	type Uri,
	window,
	workspace,
} from "vscode";
import { fromBase64, toBase64 } from "../../core/base/base64";
import { counted } from "../../core/base/wording";
import { fileBehind, isBinaryName } from "../../core/protocol/binary-uri";
import type { Refusal } from "../../core/protocol/intents";
import type { Requests } from "../../core/protocol/requests";
import { binaryEditorVersion } from "../../core/sniff/binary-version";
import { isSkeleton } from "../../core/sniff/is-skeleton";
import { plainText } from "../plain-text";
import { fileName } from "../preview/file-name";
import { replaceFile } from "../replace-file";
import type { RigServer } from "../rig-server";
import { watchFile } from "../watch-file";

/**
 * Shows each binary skeleton as a JSON file, so that editing, undo and unsaved text are VS Code's own. All else in the
 * scheme is passed through, which lets Save As write a JSON file or another binary.
 */
export class BinaryFiles implements FileSystemProvider {
	private readonly changed = new EventEmitter<FileChangeEvent[]>();
	readonly onDidChangeFile = this.changed.event;
	/** These are by the URI of the text. */
	private readonly watchers = new Map<string, Disposable>();
	private readonly lossesTold = new Map<string, string>();
	/** Save As first makes its target empty, and reads it. No binary is empty, so these exist only here until saved. */
	private readonly blank = new Set<string>();

	constructor(private readonly server: RigServer) {}

	async stat(uri: Uri): Promise<FileStat> {
		if (await this.isBlank(uri)) return { type: FileType.File, ctime: 0, mtime: 0, size: 0 };
		const file = fileBehind(uri);
		const status = await workspace.fs.stat(file);
		if (!(status.type & FileType.File)) return status;
		this.follow(uri);
		return {
			...status,
			// VS Code warns before it saves over a newer file only when the size differs, and a new export's often does not.
			size: status.size + (status.mtime % A_PRIME),
			permissions: workspace.fs.isWritableFileSystem(file.scheme) ? status.permissions : FilePermission.Readonly,
		};
	}

	async readFile(uri: Uri): Promise<Uint8Array> {
		if (await this.isBlank(uri)) return new Uint8Array();
		const file = fileBehind(uri);
		const bytes = await workspace.fs.readFile(file);
		if (!isBinaryName(file.path) || isJsonRig(bytes)) return bytes;
		const { text } = await this.ask("rigscope/decode", { base64: toBase64(bytes) });
		return new TextEncoder().encode(text);
	}

	/** What it throws, VS Code shows as the reason why the save failed, and the text stays unsaved. */
	async writeFile(uri: Uri, content: Uint8Array): Promise<void> {
		const file = fileBehind(uri);
		const original = await workspace.fs.readFile(file).then(undefined, () => undefined);
		if (!isBinaryName(file.path) || (original && isJsonRig(original))) return workspace.fs.writeFile(file, content);
		if (!original && content.length === 0) return void this.blank.add(uri.toString());
		const replaces = original && toBase64(original);
		const { base64, losses } = await this.ask("rigscope/encode", { text: new TextDecoder().decode(content), replaces });
		if (base64 !== replaces) await replaceFile(file, fromBase64(base64), this.server);
		this.blank.delete(uri.toString());
		void this.tell(uri, losses);
	}

	async readDirectory(uri: Uri): Promise<[string, FileType][]> {
		const entries = await workspace.fs.readDirectory(fileBehind(uri));
		return entries.map(([name, type]) => [type & FileType.File && isBinaryName(name) ? `${name}.json` : name, type]);
	}

	async createDirectory(uri: Uri): Promise<void> {
		await workspace.fs.createDirectory(fileBehind(uri));
	}

	delete(uri: Uri): never {
		throw FileSystemError.NoPermissions(`Delete ${fileName(fileBehind(uri))} itself, in the Explorer.`);
	}

	rename(uri: Uri): never {
		throw FileSystemError.NoPermissions(`Rename ${fileName(fileBehind(uri))} itself, in the Explorer.`);
	}

	/** VS Code watches only the texts on show, but a preview may show a covered one. So each is watched once asked for. */
	watch(): Disposable {
		return Disposable.from();
	}

	dispose(): void {
		for (const watcher of this.watchers.values()) watcher.dispose();
	}

	private async isBlank(uri: Uri): Promise<boolean> {
		return this.blank.has(uri.toString()) && !(await exists(fileBehind(uri)));
	}

	private follow(uri: Uri): void {
		if (this.watchers.has(uri.toString())) return;
		const tell = async (): Promise<void> => {
			const isThere = await exists(fileBehind(uri));
			// Only "created" both reloads a text and takes back a "deleted", which an export may have caused on its way.
			this.changed.fire([{ uri, type: isThere ? FileChangeType.Created : FileChangeType.Deleted }]);
		};
		this.watchers.set(uri.toString(), watchFile(fileBehind(uri), tell));
	}

	private async ask<Method extends "rigscope/decode" | "rigscope/encode">(
		method: Method,
		params: Requests[Method]["params"],
	): Promise<Exclude<Requests[Method]["result"], Refusal>> {
		const result = (await this.server.request(method, params)) ?? { refusal: "It was cancelled." };
		if ("refusal" in result) throw new Error(plainText(result.refusal));
		return result as Exclude<Requests[Method]["result"], Refusal>;
	}

	/** The same losses are told once, since Auto Save would repeat them at every pause. */
	private async tell(uri: Uri, losses: readonly string[]): Promise<void> {
		const list = losses.join("\n");
		if (list === (this.lossesTold.get(uri.toString()) ?? "")) return;
		this.lossesTold.set(uri.toString(), list);
		if (losses.length === 0) return;
		const heading = `Saved ${fileName(fileBehind(uri))} without ${counted(losses.length, "thing")} that a binary cannot hold.`;
		const more = losses.length > 1 ? ["Show All"] : [];
		if (!(await window.showWarningMessage(plainText(`${heading} ${losses[0]}`), ...more))) return;
		await window.showTextDocument(
			await workspace.openTextDocument({ content: `${heading}\n${list}`, language: "plaintext" }),
		);
	}
}

const A_PRIME = 9973;

async function exists(file: Uri): Promise<boolean> {
	return workspace.fs.stat(file).then(Boolean, () => false);
}

/** JSON gets saved under a binary's name too, and then stays JSON. */
export function isJsonRig(bytes: Uint8Array): boolean {
	return binaryEditorVersion(bytes) === null && isSkeleton(new TextDecoder().decode(bytes));
}
