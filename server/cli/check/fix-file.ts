import type { URI } from "vscode-uri";
import { fixAll, type TextEncoding } from "../../../core";
import { FileError } from "../../files/file-system";
import { nodeFileSystem } from "../../files/node-file-system";
import { replaceFile } from "../../files/replace-file";
import { encodeText } from "../../files/text-file";
import type { Findings } from "../../project/findings";

/** Applies the safe fixes to a file on disk, and returns how many there were. */
export async function fixFile(uri: URI, encoding: TextEncoding, { source, recheck }: Findings): Promise<number> {
	const original = source.toString();
	const { text, count } = fixAll(original, recheck);
	if (count === 0) return 0;
	const [before, after] = [encodeText({ text: original, encoding }), encodeText({ text, encoding })];
	if (!before || !after) throw new FileError(uri, `not fixed: a fix needs a character that ${encoding} lacks`);
	// This also stops at bytes that did not survive decoding, such as half of a UTF-16 pair.
	const onDisk = await nodeFileSystem.read(uri);
	if (!onDisk || Buffer.compare(onDisk, before) !== 0) {
		throw new FileError(uri, `not fixed: it has changed since it was read, or is not valid ${encoding}`);
	}
	await replaceFile(uri, after);
	return count;
}
