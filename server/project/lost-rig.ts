import { type URI, Utils } from "vscode-uri";
import { atlases, sniff } from "../../core";
import { FileError, type FileSystem, type FolderEntry } from "../files/file-system";

export class LostRigError extends FileError {}

/**
 * Gives a function that tells of a JSON file in a folder whether it was a rig, and has lost all its content. Nothing in
 * it says so any more, but an atlas beside it is named like it.
 */
export function lostRigFinder(
	entries: readonly FolderEntry[],
	disk: FileSystem,
): (file: URI) => Promise<FileError | undefined> {
	const atlasNames = entries.map(({ name }) => name).filter(sniff.isAtlasName);
	return async (file) => {
		const name = Utils.basename(file);
		// A binary skeleton may be passed over even when it is whole, so whoever opens it judges it.
		if (atlasNames.length === 0 || /\.skel(\.\w+)?$/i.test(name)) return undefined;
		// One that cannot be read is reported by whoever opens it.
		const head = await disk.read(file, HEAD_BYTES).catch(() => undefined);
		if (!head) return undefined;
		const isPointer = sniff.isLfsPointer(head);
		// A crash may leave a file at its full length, with zeros in it.
		const isLost = isPointer || head.every((byte) => byte <= SPACE);
		if (!isLost || !atlasNames.some((atlas) => atlases.isNamedLike(atlas, name))) return undefined;
		return new LostRigError(
			file,
			isPointer ? `it ${sniff.IS_LFS_POINTER}` : "it is empty, but the atlas of that name shows that it was a rig",
		);
	};
}

const HEAD_BYTES = 16_384;
const SPACE = 0x20;
