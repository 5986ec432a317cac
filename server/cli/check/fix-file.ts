import type { URI } from "vscode-uri";
import { fixAll, type TextEncoding } from "../../../core";
import { FileError } from "../../files/file-system";
import { nodeFileSystem } from "../../files/node-file-system";
import { replaceFile } from "../../files/replace-file";
import type { CheckedFile } from "../../project/checked-file";
import { reencoded } from "../write-output";

/** Applies the safe fixes, and `guesses` if asked, to a file on disk, and returns how many there were. */
export async function fixFile(
	uri: URI,
	encoding: TextEncoding,
	{ source, recheck }: CheckedFile,
	guesses: boolean,
): Promise<number> {
	const original = source.toString();
	const { text, count } = fixAll(original, recheck, guesses);
	if (count === 0) return 0;
	const onDisk = await nodeFileSystem.read(uri);
	const fixed = onDisk && reencoded(onDisk, { text: original, encoding }, text);
	if (!fixed) throw new FileError(uri, "not fixed: it has changed since it was read, or is not valid UTF-8 or UTF-16");
	await replaceFile(uri, fixed);
	return count;
}
