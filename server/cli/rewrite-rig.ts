import { applyIntents } from "../../core";
import { printable } from "../../core/base/wording";
import { CommandError } from "./command-error";
import { decodeReadableSkeleton } from "./open-rig";
import { readInput } from "./read-input";
import { subjectOf } from "./report-path";
import { reencodedOrThrow, requireOutputFor, writeOutput } from "./write-output";

/** `edit`, `convert` and `retime`: writes the edited rig in the input's encoding, and its side effects to standard error. */
export async function rewriteRig(path: string, output: string, intents: readonly unknown[]): Promise<void> {
	requireOutputFor("json", output);
	const bytes = await readInput(path);
	const file = decodeReadableSkeleton(path, bytes);
	const result = applyIntents(file.text, intents);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	await writeOutput(output, reencodedOrThrow(path, bytes, file, result.text));
	for (const sentence of result.sideEffects) process.stderr.write(`note: ${printable(sentence)}\n`);
}
