import { sniff } from "../../core";
import { printable } from "../../core/base/wording";
import type { TextFile } from "../files/text-file";
import { decodeReadableSkeleton } from "./open-rig";
import { readInput } from "./read-input";
import { reencodedOrThrow, requireOutputFor, writeOutput } from "./write-output";

/** A rig's JSON, and how its file held it. */
export interface RigFile extends TextFile {
	/** As it was given: "-" is standard input. */
	readonly path: string;
	readonly isBinary: boolean;
	readonly bytes: Uint8Array;
}

/** Reads a rig for a command that needs its content, or throws the reason why it cannot. */
export async function readRigFile(path: string, given?: Uint8Array): Promise<RigFile> {
	const bytes = given ?? (await readInput(path));
	return { ...decodeReadableSkeleton(path, bytes), path, isBinary: sniff.binaryEditorVersion(bytes) !== null, bytes };
}

/** Writes a rig that was made from `like` to where `-o` says, in the encoding of `like`. */
export async function writeRigFile(output: string, text: string, like: RigFile): Promise<void> {
	requireOutputFor("json", output);
	await writeOutput(output, reencodedOrThrow(like.path, like.bytes, like, text));
}

/** What went or changed beyond what was asked. It goes to standard error, and leaves the exit code alone. */
export function printSideEffects(sentences: Iterable<string>): void {
	for (const sentence of sentences) process.stderr.write(`note: ${printable(sentence)}\n`);
}
