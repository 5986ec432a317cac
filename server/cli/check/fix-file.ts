import type { URI } from "vscode-uri";
import { fixAll } from "../../../core";
import { encodeRig } from "../../files/encode-rig";
import { FileError } from "../../files/file-system";
import { nodeFileSystem } from "../../files/node-file-system";
import { replaceFile } from "../../files/replace-file";
import type { CheckedFile } from "../../project/checked-file";
import type { RigFile } from "../open-rig";
import { reencoded } from "../write-output";

/** How an atlas or a rig was stored when it was read. */
export type FixableFile = Pick<RigFile, "encoding"> & Partial<Pick<RigFile, "isBinary" | "bytes">>;

/** Applies the safe fixes, and `guesses` if asked, to a file on disk, and returns how many there were. */
export async function fixFile(
	uri: URI,
	{ encoding, isBinary, bytes }: FixableFile,
	{ source, recheck }: CheckedFile,
	guesses: boolean,
): Promise<number> {
	const original = source.toString();
	const { text, count } = fixAll(original, recheck, guesses);
	if (count === 0) return 0;
	const onDisk = await nodeFileSystem.read(uri);
	const isAsRead = isBinary && bytes && onDisk && Buffer.compare(bytes, onDisk) === 0;
	const fixed = isAsRead ? asBinary(uri, text) : onDisk && reencoded(onDisk, { text: original, encoding }, text);
	if (!fixed) throw new FileError(uri, "not fixed: it has changed since it was read, or is not valid UTF-8 or UTF-16");
	await replaceFile(uri, fixed);
	return count;
}

/** A fix keeps every value, so a binary that would lose one is left as it is. */
function asBinary(uri: URI, text: string): Uint8Array {
	const encoded = encodeRig(text, { isBinary: true });
	if ("refusal" in encoded) throw new FileError(uri, `not fixed, as an error would be left: ${encoded.refusal}`);
	if (encoded.losses[0])
		throw new FileError(uri, `not fixed, as a binary cannot hold the result: ${encoded.losses[0]}`);
	return encoded.bytes;
}
