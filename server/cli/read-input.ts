import { MAX_FILE_BYTES, OVER_THE_LIMIT } from "../files/file-system";
import { blockingFileSystem } from "../files/node-file-system";
import { CommandError } from "./command-error";
import { STANDARD_INPUT, subjectOf, uriOfPath } from "./report-path";

/** Reads a file, or standard input. */
export async function readInput(path: string): Promise<Uint8Array> {
	if (path === STANDARD_INPUT) return readStream(path, process.stdin);
	const bytes = await blockingFileSystem.read(uriOfPath(path));
	if (!bytes) throw new CommandError(`${subjectOf(path)}: no such file or folder`);
	return bytes;
}

/** A pipe has no size to ask for, and may never end. */
export async function readStream(path: string, stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
	const chunks: Uint8Array[] = [];
	let length = 0;
	for await (const chunk of stream) {
		length += chunk.length;
		if (length > MAX_FILE_BYTES) throw new CommandError(`${subjectOf(path)}: ${OVER_THE_LIMIT}`);
		chunks.push(chunk);
	}
	return Buffer.concat(chunks);
}
