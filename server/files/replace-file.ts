import { access, constants, realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import type { URI } from "vscode-uri";
import { FileError } from "./file-system";
import { reasonOf } from "./node-file-system";

/**
 * Gives a file new content in one step, so that a crash or Ctrl+C leaves the old or the new, and nothing beside it.
 * Its mode and links to it stay. A file that does not exist yet is made.
 */
export async function replaceFile(file: URI, content: Uint8Array): Promise<void> {
	try {
		await requireWritable(file.fsPath);
		// It traps signals as it loads, and a trapped Ctrl+C waits for the event loop, so it loads as late as can be.
		const { writeFile } = await import("atomically");
		// Given a buffer, it would take a write that a full disk cut short for a whole one.
		await writeFile(file.fsPath, Readable.from([content]));
	} catch (error) {
		throw new FileError(file, `cannot be written: ${reasonOf(error)}`);
	}
}

/** A rename would replace even a device or a read-only file, and root may write to one. */
async function requireWritable(path: string): Promise<void> {
	const old = await stat(path).catch(() => undefined);
	if (old && !old.isFile()) throw new Error(old.isDirectory() ? "it is a folder" : "it is not a regular file");
	if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
	if (old) await access(path, constants.W_OK);
	await access(dirname(old ? await realpath(path) : path), constants.W_OK);
}
