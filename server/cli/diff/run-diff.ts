import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { printable } from "../../../core/base/wording";
import { type DiffOptions, diffRigs, diffWithNothing, hasDifferences, type RigDiff } from "../../../runtime";
import { diffSideOf } from "../../posing/posable-rig";
import { CommandError } from "../command-error";
import { jsonReport } from "../json-report";
import { openPosable, type PosableFile, printNotes } from "../open-posable";
import { ProgressLine } from "../progress-line";
import { readStream } from "../read-input";
import { reportPath, STANDARD_INPUT, uriOfPath } from "../report-path";
import { formatDiffText } from "./format-diff-text";

export interface DiffCommandOptions {
	readonly format: "text" | "json";
	readonly tolerance?: number;
	readonly name?: string;
}

/** `rigscope diff`. Returns the exit code. */
export async function runDiff(oldFile: string, newFile: string, options: DiffCommandOptions): Promise<number> {
	if (oldFile === STANDARD_INPUT && newFile === STANDARD_INPUT) {
		throw new CommandError("only one of the two skeletons can come from standard input");
	}
	const [before, after] = [await openSide(oldFile), await openSide(newFile)];
	const progress = new ProgressLine(process.stderr);
	const onProgress = (done: number, total: number): void =>
		progress.show(`Comparing animation ${done + 1} of ${total}`);
	const diff = await compare(before, after, { tolerance: options.tolerance, onProgress }).finally(() =>
		progress.clear(),
	);
	for (const rig of [before, after]) if (rig) printNotes(rig);
	const name = options.name ?? nameUnderGit(NO_FILE.test(newFile) ? oldFile : newFile);
	const heading = name === undefined ? "" : `=== ${printable(name)}\n`;
	process.stdout.write(
		options.format === "json" ? jsonReport({ version: 1, name, ...diff }) : heading + formatDiffText(diff),
	);
	return hasDifferences(diff) ? 1 : 0;
}

/** `git difftool` runs a command for one file after another, and does not say which. Undefined outside git. */
function nameUnderGit(file: string): string | undefined {
	const { GIT_DIFF_PATH_TOTAL, BASE } = process.env;
	if (!GIT_DIFF_PATH_TOTAL) return undefined;
	// Only `--extcmd` is given BASE. A file of another commit is a temporary copy, which keeps its name but not its folder.
	const path = reportPath(uriOfPath(file));
	return BASE || (path.includes("git-blob-") ? basename(path) : path);
}

/** What git names as the other side of a file that was added or deleted. */
const NO_FILE = /^(?:\/dev\/null|nul)$/i;

async function openSide(file: string): Promise<PosableFile | undefined> {
	if (NO_FILE.test(file)) return undefined;
	// A shell's <(git show HEAD:rig.json) is a pipe, which no other command would read.
	const isPipe = file !== STANDARD_INPUT && (await stat(file).catch(() => undefined))?.isFIFO();
	return openPosable(file, {
		job: "diff",
		art: false,
		bytes: isPipe ? await readStream(file, createReadStream(file)) : undefined,
	});
}

async function compare(before?: PosableFile, after?: PosableFile, options?: DiffOptions): Promise<RigDiff> {
	if (before && after) return diffRigs([diffSideOf(before), diffSideOf(after)], options);
	if (after) return diffWithNothing(after.animationNames, "added");
	if (before) return diffWithNothing(before.animationNames, "removed");
	throw new CommandError("there is no skeleton on either side");
}
