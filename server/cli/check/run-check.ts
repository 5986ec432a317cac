import { CommandError, throwFirstOf } from "../command-error";
import type { OpenOptions } from "../open-rig";
import { ProgressLine } from "../progress-line";
import { reportPath, STANDARD_INPUT, uriOfPath } from "../report-path";
import { CheckRun } from "./check-run";
import { countProblems, type FileReport } from "./file-report";
import { findInputs, type Input } from "./find-inputs";
import { formatGithub } from "./format-github";
import { formatJson } from "./format-json";
import { formatSarif } from "./format-sarif";
import { formatText } from "./format-text";

export interface CheckFlags extends OpenOptions {
	readonly format: keyof typeof FORMATS;
	readonly fix?: boolean;
	readonly play?: boolean;
	readonly fold: boolean;
	readonly maxWarnings?: number;
}

/** Prints the report, and returns the exit code. */
export async function runCheck(givenPaths: readonly string[], flags: CheckFlags): Promise<number> {
	const paths = givenPaths.length > 0 ? givenPaths : ["."];
	if (flags.fix && paths.includes(STANDARD_INPUT)) throw new CommandError("--fix needs a file, not standard input");

	const { reports, failures } = await checkPaths(paths, flags);
	if (reports.length > 0) {
		const color = process.stdout.isTTY === true && process.stdout.hasColors();
		process.stdout.write(FORMATS[flags.format](reports, { color, fold: flags.fold }));
	}

	throwFirstOf(failures);
	if (reports.length === 0) throw new CommandError(`no Spine skeleton found in ${paths.join(", ")}`);
	return exitCodeOf(reports, flags.maxWarnings ?? Number.POSITIVE_INFINITY);
}

const FORMATS = { text: formatText, json: formatJson, sarif: formatSarif, github: formatGithub };

async function checkPaths(paths: readonly string[], flags: CheckFlags): Promise<CheckRun> {
	const run = new CheckRun(flags);
	const progress = new ProgressLine(process.stderr);
	try {
		const inputs: Input[] = [];
		for await (const found of findInputs(paths, run.cache)) {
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
