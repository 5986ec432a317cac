import { CONFIG_FILE_NAME } from "../../../core";
import { counted } from "../../../core/base/wording";
import { CommandError, throwFirstOf } from "../command-error";
import { ProgressLine } from "../progress-line";
import { reportPath, STANDARD_INPUT, uriOfPath } from "../report-path";
import type { BaselineFile } from "./baseline-file";
import { CheckRun, type RunOptions } from "./check-run";
import { countProblems, type FileReport } from "./file-report";
import { findInputs, type Input } from "./find-inputs";
import { formatGithub } from "./format-github";
import { formatJson } from "./format-json";
import { formatSarif } from "./format-sarif";
import { formatText } from "./format-text";

export interface CheckFlags extends RunOptions {
	readonly format: keyof typeof FORMATS;
	readonly baseline?: string;
	readonly updateBaseline?: boolean;
	readonly skipOthers?: boolean;
	readonly fold: boolean;
	readonly maxWarnings?: number;
}

/** Prints the report, and returns the exit code. */
export async function runCheck(givenPaths: readonly string[], flags: CheckFlags): Promise<number> {
	const paths = givenPaths.length > 0 ? givenPaths : ["."];
	if (flags.fix && paths.includes(STANDARD_INPUT)) throw new CommandError("--fix needs a file, not standard input");
	if (flags.unsafeFixes && !flags.fix) throw new CommandError("--unsafe-fixes needs --fix");
	const baseline = await openBaseline(flags);

	const { reports, failures, binariesPassedOver } = await checkPaths(paths, flags, baseline);
	// A program that reads the report is owed one, even of no files.
	if (reports.length > 0 || (flags.skipOthers && failures.size === 0 && flags.format !== "text")) {
		const color = process.stdout.isTTY === true && process.stdout.hasColors();
		process.stdout.write(FORMATS[flags.format](reports, { color, fold: flags.fold }));
	}

	throwFirstOf(failures);
	if (reports.length === 0 && !flags.skipOthers) {
		const binaries = counted(binariesPassedOver, "binary skeleton");
		const advice = `, only ${binaries}; add --binaries, or "binaries": true to ${CONFIG_FILE_NAME}`;
		const what = binariesPassedOver > 0 ? "Spine skeleton JSON" : "Spine skeleton";
		throw new CommandError(`no ${what} found in ${paths.join(", ")}${binariesPassedOver > 0 ? advice : ""}`);
	}
	if (flags.updateBaseline) await baseline?.write();
	return exitCodeOf(reports, flags.maxWarnings ?? Number.POSITIVE_INFINITY);
}

const FORMATS = { text: formatText, json: formatJson, sarif: formatSarif, github: formatGithub };

async function openBaseline({ baseline, updateBaseline = false }: CheckFlags): Promise<BaselineFile | undefined> {
	if (baseline !== undefined) return (await import("./baseline-file")).BaselineFile.read(baseline, updateBaseline);
	if (updateBaseline) throw new CommandError("--update-baseline needs --baseline, with the file to write");
	return undefined;
}

async function checkPaths(paths: readonly string[], flags: CheckFlags, baseline?: BaselineFile): Promise<CheckRun> {
	const run = new CheckRun(flags, baseline);
	const progress = new ProgressLine(process.stderr);
	try {
		const inputs: Input[] = [];
		for await (const found of findInputs(paths, run.cache, flags.skipOthers)) {
			if (found instanceof Error) run.fail(found);
			else inputs.push(found);
			progress.show(`Looking for skeletons: ${inputs.length} files`);
		}
		for (const [index, input] of inputs.entries()) {
			progress.show(`Checking ${index + 1} of ${inputs.length}: ${reportPath(uriOfPath(input.path))}`);
			await run.check(input);
		}
		await run.finish();
	} finally {
		progress.clear();
	}
	return run;
}

function exitCodeOf(reports: readonly FileReport[], maxWarnings: number): number {
	const warnings = countProblems(reports, "warning");
	if (warnings > maxWarnings) {
		process.stderr.write(`rigscope: too many warnings: ${warnings}, where --max-warnings allows ${maxWarnings}\n`);
		return 1;
	}
	return countProblems(reports, "error") > 0 ? 1 : 0;
}
