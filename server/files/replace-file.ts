import { randomBytes } from "node:crypto";
import type { Stats } from "node:fs";
import { access, constants, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { URI } from "vscode-uri";
import { FileError } from "./file-system";
import { reasonOf } from "./node-file-system";

/**
 * Gives a file new content in one step, so that a crash leaves the old or the new. Its mode and links to it stay.
 * A file that does not exist yet is made.
 */
export async function replaceFile(file: URI, content: Uint8Array): Promise<void> {
	try {
		const old = await stat(file.fsPath).catch(() => undefined);
		if (old && !old.isFile()) throw new Error(old.isDirectory() ? "it is a folder" : "it is not a regular file");
		const target = old ? await realpath(file.fsPath) : file.fsPath;
		// A rename would replace even a read-only file, and root may write to one.
		if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
		if (old) await access(target, constants.W_OK);
		const draft = join(dirname(target), `.rigscope-${randomBytes(6).toString("hex")}.tmp`);
		try {
			await writeLike(old, draft, content);
			await rename(draft, target);
		} finally {
			await rm(draft, { force: true });
		}
	} catch (error) {
		throw new FileError(file, `cannot be written: ${reasonOf(error)}`);
	}
}

async function writeLike(model: Stats | undefined, path: string, content: Uint8Array): Promise<void> {
	const handle = await open(path, "wx", model?.mode);
	try {
		await handle.writeFile(content);
		// Only root may give a file away; anyone else's file already has the best owner that it can.
		if (model) await handle.chown(model.uid, model.gid).catch(() => undefined);
		if (model) await handle.chmod(model.mode);
		await handle.sync();
	} finally {
		await handle.close();
	}
}
