import { randomBytes } from "node:crypto";
import { access, constants, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { URI } from "vscode-uri";
import { FileError } from "./file-system";
import { reasonOf } from "./node-file-system";

/** Gives a file new content in one step, so that a crash leaves the old or the new. Its mode and links to it stay. */
export async function replaceFile(file: URI, content: Uint8Array): Promise<void> {
	try {
		const target = await realpath(file.fsPath);
		// A rename would replace even a read-only file.
		await access(target, constants.W_OK);
		const draft = join(dirname(target), `.rigscope-${randomBytes(6).toString("hex")}.tmp`);
		try {
			await writeLike(target, draft, content);
			await rename(draft, target);
		} finally {
			await rm(draft, { force: true });
		}
	} catch (error) {
		throw new FileError(file, `cannot be written: ${reasonOf(error)}`);
	}
}

async function writeLike(model: string, path: string, content: Uint8Array): Promise<void> {
	const { mode, uid, gid } = await stat(model);
	const handle = await open(path, "wx", mode);
	try {
		await handle.writeFile(content);
		// Only root may give a file away; anyone else's file already has the best owner that it can.
		await handle.chown(uid, gid).catch(() => undefined);
		await handle.chmod(mode);
		await handle.sync();
	} finally {
		await handle.close();
	}
}
