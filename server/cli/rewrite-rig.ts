import { applyIntents } from "../../core";
import { CommandError } from "./command-error";
import { subjectOf } from "./report-path";
import { printSideEffects, readRigFile, writeRigFile } from "./rig-file";

/** `edit`, `convert` and `retime`: writes the edited rig, and its side effects to standard error. */
export async function rewriteRig(
	path: string,
	output: string,
	intents: readonly unknown[],
	form?: "by name",
): Promise<void> {
	const file = await readRigFile(path);
	const result = applyIntents(file.text, intents);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	await writeRigFile(output, result.text, file, form);
	printSideEffects(result.sideEffects);
}
