import { SourceText } from "../../core";
import type { BaselineEntry, Problem, Severity } from "../../core/protocol/problem";
import type { UnreadableBinary } from "../files/decode-rig";

/** The problems of one file, and the text that their spans refer to. */
export interface CheckedFile {
	readonly source: SourceText;
	readonly problems: readonly Problem[];
	readonly omitted: number;
	readonly omittedBySeverity: Readonly<Record<Severity, number>>;
	/** Those that the baseline hid. */
	readonly baselined?: readonly BaselineEntry[];
	/** Checks another text in this file's place, as fixing in several passes must. */
	recheck(text: string): readonly Problem[];
}

export function withoutProblems(source: SourceText): CheckedFile {
	return { source, problems: [], omitted: 0, omittedBySeverity: { error: 0, warning: 0, hint: 0 }, recheck: () => [] };
}

/** For a file with no text to point into. */
export function withOneProblem(code: string, severity: Severity, message: string): CheckedFile {
	const problem: Problem = { code, severity, message, start: 0, end: 0, pointer: "", fixes: [] };
	return { ...withoutProblems(new SourceText("")), problems: [problem] };
}

export function unreadableBinary({ refusal, isOfOtherVersion }: UnreadableBinary): CheckedFile {
	return isOfOtherVersion
		? withOneProblem("unsupported-version", "warning", refusal)
		: withOneProblem("unreadable-binary", "error", refusal);
}

/** How many problems of a severity a file has, with those past the limit on how many are listed. */
export function totalOf(
	severity: Severity,
	file: Pick<CheckedFile, "omittedBySeverity"> & { readonly problems: readonly Pick<Problem, "severity">[] },
): number {
	return file.problems.filter((problem) => problem.severity === severity).length + file.omittedBySeverity[severity];
}
