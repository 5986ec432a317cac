import { realpath } from "node:fs/promises";
import { binary, RigAnalysis } from "../../core";
import { printable } from "../../core/base/wording";
import { encodeRig } from "../files/encode-rig";
import type { Job } from "../files/memory-limit";
import { CommandError } from "./command-error";
import { decodeSkeleton, type RigFile, refuseWide } from "./open-rig";
import { readInput } from "./read-input";
import { STANDARD_INPUT, subjectOf } from "./report-path";
import { isBinaryOutput, reencodedOrThrow, writeOutput } from "./write-output";

export type { RigFile };

/** Reads a rig, JSON or binary, for a command that needs its content, or throws the reason why it cannot. */
export async function readRigFile(path: string, job: Job, bytes?: Uint8Array): Promise<RigFile> {
	return refuseWide(decodeSkeleton(path, bytes ?? (await readInput(path)), job));
}

/**
 * Writes a rig that was made from `like` to where `-o` says, and prints what a binary loses. The output's name says
 * whether it is a binary, unless it is the file of `like`, which keeps its form: git's temporary files have any name.
 */
export async function writeRigFile(output: string, text: string, like: RigFile, form?: "by name"): Promise<void> {
	const isBinary = !form && (await isSameFile(output, like.path)) ? like.isBinary : isBinaryOutput(output);
	if (!isBinary) {
		await writeOutput(output, like.isBinary ? Buffer.from(text) : reencodedOrThrow(like.path, like.bytes, like, text));
		return printSideEffects(like.isBinary ? binary.lossesAsJson(new RigAnalysis(text)) : []);
	}
	// Its garbled letters would be written as they were read.
	if (like.encoding === "not-utf-8") reencodedOrThrow(like.path, like.bytes, like, text);
	const encoded = encodeRig(text, like, like.isBinary ? like.bytes : undefined);
	if ("refusal" in encoded) throw new CommandError(`${subjectOf(output)}: not written: ${encoded.refusal}`);
	await writeOutput(output, encoded.bytes);
	printSideEffects(encoded.losses);
}

/** What went or changed beyond what was asked. It goes to standard error, and leaves the exit code alone. */
export function printSideEffects(sentences: Iterable<string>): void {
	for (const sentence of sentences) process.stderr.write(`note: ${printable(sentence)}\n`);
}

async function isSameFile(one: string, other: string): Promise<boolean> {
	if (one === STANDARD_INPUT || other === STANDARD_INPUT) return false;
	const [first, second] = await Promise.all([one, other].map((path) => realpath(path).catch(() => undefined)));
	return first !== undefined && first === second;
}
