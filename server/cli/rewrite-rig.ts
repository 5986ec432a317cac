import { applyIntentsInSteps } from "../../core";
import { jobOf, whyTooLargeToEdit } from "../files/memory-limit";
import { CommandError } from "./command-error";
import { requireRoom } from "./open-rig";
import { subjectOf } from "./report-path";
import { printSideEffects, readRigFile, writeRigFile } from "./rig-file";

/** `edit` and `retime`: writes the edited rig, and its side effects to standard error. */
export async function rewriteRig(
	path: string,
	output: string,
	intents: readonly unknown[],
	{ atlas }: { readonly atlas?: string | undefined } = {},
): Promise<void> {
	const file = await readRigFile(path, jobOf(intents));
	requireRoom(path, whyTooLargeToEdit(intents, file.text.length));
	const work = applyIntentsInSteps(file.text, intents, file);
	let step = work.next();
	if (!step.done) {
		const readImages = await (await import("./edit/image-reader")).imageReader(file, atlas);
		while (!step.done) step = work.next(await readImages(step.value));
	}
	const result = step.value;
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	await writeRigFile(output, result.text, file);
	printSideEffects(result.sideEffects);
}
