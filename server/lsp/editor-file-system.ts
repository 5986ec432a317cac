import { type Connection, ResponseError } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { fromBase64 } from "../../core/base/base64";
import { isBinaryName } from "../../core/protocol/binary-uri";
import type { FileRequests } from "../../core/protocol/requests";
import {
	FileError,
	type FileStatus,
	type FileSystem,
	type FolderEntry,
	MAX_FILE_BYTES,
	OVER_THE_LIMIT,
} from "../files/file-system";
import { foldersUpFrom, hasNeighbours, keyOf } from "../files/paths";

/** Files as the editor reads them, on whatever URI scheme it has a file system for. */
export class EditorFileSystem implements FileSystem {
	constructor(private readonly connection: Connection) {}

	async read(file: URI, length?: number): Promise<Uint8Array | undefined> {
		const status = await this.ask("rigscope/stat", file);
		if (!status) return undefined;
		if (status.kind === "folder") throw new FileError(file, "it is a folder");
		// The editor reads a file whole even for its first bytes.
		if (status.size > MAX_FILE_BYTES) throw new FileError(file, OVER_THE_LIMIT);
		const isTail = length !== undefined && length < 0;
		const part = isTail ? { start: Math.max(0, status.size + length) } : { length };
		const content = await this.ask("rigscope/readFile", file, part);
		// A client may pass over `start`, and send the whole file.
		return content && fromBase64(content.base64).subarray(isTail ? length : 0);
	}

	/** Leaves out links to folders: with no way to see where one leads, a walk could not tell a loop. */
	async list(folder: URI): Promise<readonly FolderEntry[] | undefined> {
		const entries = await this.ask("rigscope/readFolder", folder);
		return entries?.filter(({ kind, isLink }) => kind === "file" || !isLink).sort((a, b) => (a.name < b.name ? -1 : 1));
	}

	async stat(path: URI): Promise<FileStatus | undefined> {
		const upward = await Promise.all(
			[...foldersUpFrom(path)].map((uri) => this.ask("rigscope/stat", uri).catch(() => undefined)),
		);
		const [status] = upward;
		if (!status) return undefined;
		// The editor does not say where a link leads, so what lies behind each is given a root of its own.
		const links = upward.filter((step) => step?.isLink).length;
		const target = links > 0 ? URI.from({ scheme: "link", authority: String(links), path: path.path }) : path;
		return { kind: status.kind, target, stamp: `${status.modified}-${status.size}` };
	}

	private async ask<Method extends keyof FileRequests>(
		method: Method,
		uri: URI,
		part?: Omit<FileRequests["rigscope/readFile"]["params"], "uri">,
	): Promise<NonNullable<FileRequests[Method]["result"]> | undefined> {
		// Nothing looks for a binary skeleton beside a rig, so one that is asked for is the file that the query names.
		if (!hasNeighbours(uri) && !isBinaryName(uri.path)) return undefined;
		try {
			const params = { uri: keyOf(uri), ...part };
			return (await this.connection.sendRequest<FileRequests[Method]["result"]>(method, params)) ?? undefined;
		} catch (error) {
			throw error instanceof ResponseError ? new FileError(uri, error.message) : error;
		}
	}
}
