import type { TypedIntent } from "../../core";
import { applyEdits, RigAnalysis, refactoring } from "../../core";
import { printable } from "../../core/base/wording";
import { encodeText } from "../files/text-file";
import { CommandError } from "./command-error";
import { decodeSkeleton } from "./open-rig";
import { readInput } from "./read-input";
import { subjectOf } from "./report-path";
import { writeOutput } from "./write-output";

/** `convert` and `retime`: writes the edited rig in the input's encoding, and its side effects to standard error. */
export async function rewriteRig(path: string, output: string, intent: TypedIntent): Promise<void> {
	const bytes = await readInput(path);
	const file = decodeSkeleton(path, bytes);
	const result = refactoring.plan(new RigAnalysis(file.text), intent);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	const [before, after] = [encodeText(file), encodeText({ ...file, text: applyEdits(file.text, result.edits) })];
	// Bytes that do not survive decoding, such as half of a UTF-16 pair, would be lost.
	if (!before || !after || Buffer.compare(before, bytes) !== 0)
		throw new CommandError(`${subjectOf(path)} is not valid ${file.encoding}`);
	await writeOutput(output, after);
	for (const sentence of result.sideEffects) process.stderr.write(`note: ${printable(sentence)}\n`);
}
