import type { Dirent } from "node:fs";
import { open, readdir, readFile, realpath, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { URI, Utils } from "vscode-uri";
import {
	FileError,
	type FileStatus,
	type FileSystem,
	type FolderEntry,
	MAX_FILE_BYTES,
	OVER_THE_LIMIT,
} from "./file-system";
import { diskPath } from "./paths";

/** The local disk. URIs of any other scheme lead nowhere. */
export const nodeFileSystem: FileSystem = {
	read: (file, length) => onDisk(file, (path) => readBytes(path, length)),
	list: (folder) =>
		onDisk(folder, async (path) => {
			const found = await readdir(path, { withFileTypes: true });
			const entries = await Promise.all(found.map((entry) => toEntry(folder, entry)));
			return entries.filter((entry) => entry !== undefined).sort((a, b) => (a.name < b.name ? -1 : 1));
		}),
	stat: (uri) => onDisk(uri, readStatus).catch(() => undefined),
};

/** The system's own words for an error, without the call and the path that Node adds. */
export function reasonOf(error: unknown): string {
	if (!(error instanceof Error)) return String(error);
	const known = "errno" in error && typeof error.errno === "number" && getSystemErrorMap().get(error.errno);
	return known ? known[1] : error.message;
}

const LEADS_NOWHERE: ReadonlySet<unknown> = new Set([
	"ENOENT",
	"ENOTDIR",
	"ELOOP",
	"ENAMETOOLONG",
	"ERR_INVALID_ARG_VALUE",
]);

async function onDisk<Result>(uri: URI, act: (path: string) => Promise<Result>): Promise<Result | undefined> {
	if (uri.scheme !== "file") return undefined;
	try {
		return await act(diskPath(uri));
	} catch (error) {
		if (error instanceof Error && "code" in error && LEADS_NOWHERE.has(error.code)) return undefined;
		throw new FileError(uri, reasonOf(error));
	}
}

async function readBytes(path: string, length: number | undefined): Promise<Uint8Array> {
	const status = await stat(path);
	// Reading a pipe or a device might never end.
	if (!status.isFile()) throw new Error(status.isDirectory() ? "it is a folder" : "it is not a regular file");
	if (length === undefined) {
		if (status.size > MAX_FILE_BYTES) throw new Error(OVER_THE_LIMIT);
		return readFile(path);
	}
	const handle = await open(path);
	try {
		const count = Math.min(Math.abs(length), status.size);
		const position = length < 0 ? status.size - count : 0;
		const { buffer, bytesRead } = await handle.read(new Uint8Array(count), 0, count, position);
		return buffer.subarray(0, bytesRead);
	} finally {
		await handle.close();
	}
}

async function readStatus(path: string): Promise<FileStatus> {
	const [status, target] = await Promise.all([stat(path), realpath(path)]);
	return {
		kind: status.isDirectory() ? "folder" : "file",
		target: URI.file(target),
		stamp: `${Math.round(status.mtimeMs)}-${status.size}`,
	};
}

async function toEntry(folder: URI, entry: Dirent): Promise<FolderEntry | undefined> {
	const { name } = entry;
	if (entry.isFile()) return { name, kind: "file" };
	if (entry.isDirectory()) return { name, kind: "folder" };
	const status = entry.isSymbolicLink() ? await nodeFileSystem.stat(Utils.joinPath(folder, name)) : undefined;
	return status && { name, kind: status.kind };
}
