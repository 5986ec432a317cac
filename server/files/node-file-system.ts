import {
	closeSync,
	type Dirent,
	openSync,
	readdirSync,
	readFileSync,
	readSync,
	realpathSync,
	type Stats,
	statSync,
} from "node:fs";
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
export const nodeFileSystem: FileSystem = fileSystemOver({
	stat: (path) => stat(path),
	realPath: (path) => realpath(path),
	list: (path) => readdir(path, { withFileTypes: true }),
	read: (path) => readFile(path),
	async readInto(buffer, path, position) {
		const handle = await open(path);
		return (await handle.read(buffer, 0, buffer.length, position).finally(() => handle.close())).bytesRead;
	},
});

/** The same, for a command that has nothing else to do while it waits. It takes a fraction of the time. */
export const blockingFileSystem: FileSystem = fileSystemOver({
	// Most paths that are tried lead nowhere, and an error is slow to make.
	stat: (path) => statSync(path, { throwIfNoEntry: false }),
	realPath: (path) => realpathSync.native(path),
	list: (path) => readdirSync(path, { withFileTypes: true }),
	read: (path) => readFileSync(path),
	readInto(buffer, path, position) {
		const file = openSync(path, "r");
		try {
			return readSync(file, buffer, 0, buffer.length, position);
		} finally {
			closeSync(file);
		}
	},
});

interface SystemCalls {
	stat(path: string): Awaitable<Stats | undefined>;
	realPath(path: string): Awaitable<string>;
	list(path: string): Awaitable<Dirent[]>;
	read(path: string): Awaitable<Uint8Array>;
	/** Gives the number of bytes read. */
	readInto(buffer: Uint8Array, path: string, position: number): Awaitable<number>;
}

type Awaitable<Value> = Value | Promise<Value>;

function fileSystemOver(calls: SystemCalls): FileSystem {
	const disk: FileSystem = {
		read: (file, length) => onDisk(file, (path) => readBytes(calls, path, length)),
		list: (folder) =>
			onDisk(folder, async (path) => {
				const entries = await Promise.all((await calls.list(path)).map((entry) => toEntry(disk, folder, entry)));
				return entries.filter((entry) => entry !== undefined).sort((a, b) => (a.name < b.name ? -1 : 1));
			}),
		stat: (uri) => onDisk(uri, (path) => readStatus(calls, path)).catch(() => undefined),
	};
	return disk;
}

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

async function readBytes(calls: SystemCalls, path: string, length?: number): Promise<Uint8Array | undefined> {
	const status = await calls.stat(path);
	if (!status) return undefined;
	// Reading a pipe or a device might never end.
	if (!status.isFile()) throw new Error(status.isDirectory() ? "it is a folder" : "it is not a regular file");
	if (length === undefined) {
		if (status.size > MAX_FILE_BYTES) throw new Error(OVER_THE_LIMIT);
		return calls.read(path);
	}
	const buffer = new Uint8Array(Math.min(Math.abs(length), status.size));
	return buffer.subarray(0, await calls.readInto(buffer, path, length < 0 ? status.size - buffer.length : 0));
}

async function readStatus(calls: SystemCalls, path: string): Promise<FileStatus | undefined> {
	const status = await calls.stat(path);
	if (!status) return undefined;
	return {
		kind: status.isDirectory() ? "folder" : "file",
		target: URI.file(await calls.realPath(path)),
		stamp: `${Math.round(status.mtimeMs)}-${status.size}`,
	};
}

async function toEntry(disk: FileSystem, folder: URI, entry: Dirent): Promise<FolderEntry | undefined> {
	const { name } = entry;
	if (entry.isFile()) return { name, kind: "file" };
	if (entry.isDirectory()) return { name, kind: "folder" };
	const status = entry.isSymbolicLink() ? await disk.stat(Utils.joinPath(folder, name)) : undefined;
	return status && { name, kind: status.kind };
}
