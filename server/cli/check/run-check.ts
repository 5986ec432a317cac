import { CONFIG_FILE_NAME } from "../../../core";
import { counted } from "../../../core/base/wording";
import { CommandError, throwFirstOf } from "../command-error";
import { ProgressLine } from "../progress-line";
import { reportPath, STANDARD_INPUT, uriOfPath } from "../report-path";
import type { BaselineFile } from "./baseline-file";
import { CheckResults, type Outcome } from "./check-results";
import { CheckRun, type RunOptions } from "./check-run";
import { countProblems, type FileReport } from "./file-report";
import { findInputs, type Input } from "./find-inputs";
import { formatGithub } from "./format-github";
import { formatJson } from "./format-json";
import { formatSarif } from "./format-sarif";
import { formatText } from "./format-text";

export interface CheckFlags extends RunOptions {
	readonly format: keyof typeof FORMATS;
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

async function checkPaths(paths: readonly string[], flags: CheckFlags, baseline?: BaselineFile): Promise<CheckResults> {
	const results = new CheckResults(baseline);
	const run = new CheckRun(flags, baseline, (outcome) => results.add(outcome));
	const progress = new ProgressLine(process.stderr);
	try {
		const inputs: Input[] = [];
		for await (const found of findInputs(paths, run.cache, flags.skipOthers)) {
			if (found instanceof Error) run.fail(found);
			else inputs.push(found);
			progress.show(`Looking for skeletons: ${inputs.length} files`);
		}
		const showProgress = (done: number): void => {
			const next = inputs[done];
			if (next) progress.show(`Checking ${done + 1} of ${inputs.length}: ${reportPath(uriOfPath(next.path))}`);
		};
		const count = await threadCountFor(inputs, flags);
		if (count > 1) {
			const { checkInThreads } = await import("./check-in-threads");
			const tell = (outcomes: readonly Outcome[], done: number): void => {
				for (const outcome of outcomes) results.add(outcome);
				showProgress(done);
			};
			await checkInThreads(
				inputs.filter((input) => !run.hasSeen(input)),
				flags,
				baseline,
				tell,
				{ count },
			);
		} else {
			for (const [done, input] of inputs.entries()) {
				showProgress(done);
				await run.check(input);
			}
		}
		await run.finish();
	} finally {
		progress.clear();
	}
	return results;
}

/** V8 optimises the code anew for each thread, which keeps another core busy for as long as 250 exports take. */
const INPUTS_FOR_A_THREAD = { withTwoCores: 150, withOne: 250 };
const MOST_THREADS = 6;

async function threadCountFor(inputs: readonly Input[], { fix, play, atlas }: CheckFlags): Promise<number> {
	const { withTwoCores, withOne } = INPUTS_FOR_A_THREAD;
	if (inputs.length < 2 * withTwoCores || inputs.some(({ path }) => path === STANDARD_INPUT)) return 1;
	// A fix to an atlas bears on the next rig, one player serves all, and a given atlas is checked against all its rigs.
	if (fix || play || atlas !== undefined) return 1;
	const cores = (await import("node:os")).availableParallelism();
	const worthwhile = Math.max(Math.min(inputs.length / withTwoCores, cores / 2), inputs.length / withOne);
	return Math.floor(Math.min(worthwhile, cores, MOST_THREADS));
}

function exitCodeOf(reports: readonly FileReport[], maxWarnings: number): number {
	const warnings = countProblems(reports, "warning");
	if (warnings > maxWarnings) {
		process.stderr.write(`rigscope: too many warnings: ${warnings}, where --max-warnings allows ${maxWarnings}\n`);
		return 1;
	}
	return countProblems(reports, "error") > 0 ? 1 : 0;
}
