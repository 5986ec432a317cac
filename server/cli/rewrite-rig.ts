import type { TypedIntent } from "../../core";
import { applyEdits, RigAnalysis, refactoring } from "../../core";
import { printable } from "../../core/base/wording";

import { CommandError } from "./command-error";
import { decodeReadableSkeleton } from "./open-rig";
import { readInput } from "./read-input";
import { subjectOf } from "./report-path";
import { reencoded, requireOutputFor, writeOutput } from "./write-output";

/** `convert` and `retime`: writes the edited rig in the input's encoding, and its side effects to standard error. */
export async function rewriteRig(path: string, output: string, intent: TypedIntent): Promise<void> {
	requireOutputFor("json", output);
	const bytes = await readInput(path);
	const file = decodeReadableSkeleton(path, bytes);
	const result = refactoring.plan(new RigAnalysis(file.text), intent);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	const edited = reencoded(bytes, file, applyEdits(file.text, result.edits));
	if (!edited) throw new CommandError(`${subjectOf(path)} is not valid UTF-8 or UTF-16, so a part of it would be lost`);
	await writeOutput(output, edited);
	for (const sentence of result.sideEffects) process.stderr.write(`note: ${printable(sentence)}\n`);
}
