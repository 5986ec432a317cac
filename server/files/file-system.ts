import type { URI } from "vscode-uri";

/** All that the checks need of a disk. Each method gives undefined for a path that leads nowhere. */
export interface FileSystem {
	/**
	 * Reads a file, or only its first `length` bytes, or its last when that is negative. Throws a FileError when it is
	 * there but cannot be read.
	 */
	read(file: URI, length?: number): Promise<Uint8Array | undefined>;
	/** Throws a FileError when the folder is there but cannot be read. */
	list(folder: URI): Promise<readonly FolderEntry[] | undefined>;
	stat(path: URI): Promise<FileStatus | undefined>;
}

export interface FolderEntry {
	readonly name: string;
	/** A link has the kind of what it leads to. */
	readonly kind: "file" | "folder";
}

export interface FileStatus {
	readonly kind: "file" | "folder";
	/** Where the path leads once every link is followed. */
	readonly target: URI;
	/** Changes whenever the content does. */
	readonly stamp: string;
}

/** The message is a reason that can follow a path: "permission denied". */
export class FileError extends Error {
	constructor(
		readonly uri: URI,
		reason: string,
	) {
		super(reason);
	}
}

export const MAX_FILE_BYTES = 256 * 1024 * 1024;
export const OVER_THE_LIMIT = `it is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`;
