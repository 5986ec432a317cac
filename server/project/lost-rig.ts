import { type URI, Utils } from "vscode-uri";
import { sniff } from "../../core";
import { FileError, type FileSystem, type FolderEntry } from "../files/file-system";

/**
 * Gives a function that tells of a JSON file in a folder whether it was a rig, and has lost all its content. Nothing in
 * it says so any more, but an atlas beside it has its name.
 */
export function lostRigFinder(
	entries: readonly FolderEntry[],
	disk: FileSystem,
): (file: URI) => Promise<FileError | undefined> {
	const withAtlas = new Set(
		entries.filter(({ name }) => sniff.isAtlasName(name)).map(({ name }) => sniff.baseName(name)),
	);
	return async (file) => {
		const name = Utils.basename(file);
		// A binary skeleton is not checked even when it is whole.
		if (!withAtlas.has(sniff.baseName(name)) || /\.skel(\.\w+)?$/i.test(name)) return undefined;
		// One that cannot be read is reported by whoever opens it.
		const head = await disk.read(file, HEAD_BYTES).catch(() => undefined);
		if (!head) return undefined;
		if (sniff.isLfsPointer(head)) return new FileError(file, `it ${sniff.IS_LFS_POINTER}`);
		// A crash may leave a file at its full length, with zeros in it.
		const isBlank = head.every((byte) => byte <= SPACE);
		return isBlank ? new FileError(file, "it is empty, but the atlas of that name shows that it was a rig") : undefined;
	};
}

const HEAD_BYTES = 16_384;
const SPACE = 0x20;
