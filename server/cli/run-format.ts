import { formatText } from "../../core";
import { printable } from "../../core/base/wording";
import { isBinaryRig } from "../files/decode-rig";
import { blockingFileSystem } from "../files/node-file-system";
import { replaceFile } from "../files/replace-file";
import { FileCache } from "../project/file-cache";
import { findInputs } from "./check/find-inputs";
import { CommandError, failureMessage, throwFirstOf } from "./command-error";
import { decodeSkeleton, NotSkeletonError, refuseWide } from "./open-rig";
import { readInput } from "./read-input";
import { STANDARD_INPUT, subjectOf, uriOfPath } from "./report-path";
import { reencodedOrThrow } from "./write-output";

/** `rigscope format`. A file that cannot be laid out does not stop the others. Returns the exit code. */
export async function runFormat(givenPaths: readonly string[], { check = false, skipOthers = false }): Promise<number> {
	const paths = givenPaths.length > 0 ? givenPaths : ["."];
	const changedByPath = new Map<string, boolean>();
	const failures = new Set<string>();
	for await (const input of findInputs(paths, new FileCache(blockingFileSystem), skipOthers)) {
		if (input instanceof Error) failures.add(failureMessage(input));
		else if (!changedByPath.has(input.path)) {
			try {
				changedByPath.set(input.path, await formatFile(input.path, check));
			} catch (error) {
				if (input.named || !(error instanceof NotSkeletonError)) failures.add(failureMessage(error));
			}
		}
	}
	throwFirstOf(failures);
	if (changedByPath.size === 0 && !skipOthers) throw new CommandError(`no Spine skeleton found in ${paths.join(", ")}`);
	return check && [...changedByPath.values()].includes(true) ? 1 : 0;
}

/** Returns whether the layout differs from the formatter's. */
async function formatFile(path: string, check: boolean): Promise<boolean> {
	const bytes = await readInput(path);
	if (isBinaryRig(bytes, path)) throw new NotSkeletonError(`${subjectOf(path)} is a binary file, which has no layout`);
	const file = refuseWide(decodeSkeleton(path, bytes, "format"));
	const result = formatText(file.text);
	if ("refusal" in result) throw new CommandError(`${subjectOf(path)}: ${result.refusal}`);
	const changed = result.text !== file.text;
	const formatted = changed ? reencodedOrThrow(path, bytes, file, result.text) : bytes;
	if (path === STANDARD_INPUT && !check) process.stdout.write(formatted);
	else if (changed) {
		if (!check) await replaceFile(uriOfPath(path), formatted);
		process.stdout.write(`${check ? "Would format" : "Formatted"} ${printable(subjectOf(path))}\n`);
	}
	return changed;
}
