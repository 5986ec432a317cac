import { replaceFile } from "../files/replace-file";
import { uriOfPath } from "./report-path";

export const STANDARD_OUTPUT = "-";

/** Writes to where `-o` says. */
export async function writeOutput(path: string, content: Uint8Array): Promise<void> {
	if (path === STANDARD_OUTPUT) process.stdout.write(content);
	else await replaceFile(uriOfPath(path), content);
}
