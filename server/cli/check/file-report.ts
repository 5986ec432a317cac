import type { SourceText } from "../../../core";
import type { Severity, Span } from "../../../core/protocol/problem";
import type { Problem } from "../../library/public-types";
import { type CheckedFile, totalOf } from "../../project/checked-file";
import { problemReporter } from "../../project/reported-problem";

/** What `check` found in one rig or atlas. */
export interface FileReport extends FileFacts, Pick<CheckedFile, "omitted" | "omittedBySeverity"> {
	readonly problems: readonly ReportedProblem[];
	/** How many problems the baseline hid. */
	readonly baselined: number;
}

export interface FileFacts {
	readonly path: string;
	/** Null for an atlas, and for a rig that has lost its content. */
	readonly spineVersion: string | null;
	readonly atlas: string | null;
	/** How many fixes `--fix` applied. */
	readonly fixed: number;
}

export interface ReportedProblem extends Problem {
	readonly excerpt: Excerpt;
}

export function fileReport(facts: FileFacts, checked: CheckedFile): FileReport {
	const { source, problems, omitted, omittedBySeverity, baselined = [] } = checked;
	const report = problemReporter(source);
	const reported = problems.map((it) => ({ ...report(it), excerpt: excerptOf(it, source) }));
	// A slice of a string keeps all of it alive, and a run may read gigabytes.
	const copies = reported.length > 0 ? structuredClone(reported) : reported;
	return { ...facts, omitted, omittedBySeverity, baselined: baselined.length, problems: copies };
}

export function countProblems(reports: readonly FileReport[], severity: Severity): number {
	return reports.reduce((sum, report) => sum + totalOf(severity, report), 0);
}

/** For formats with one field for both. */
export function messageWithPointer({ message, pointer }: ReportedProblem): string {
	return pointer ? `${message} ${pointer}` : message;
}

/** A problem's first line, cut down to what fits a terminal. */
interface Excerpt {
	readonly before: string;
	readonly marked: string;
	readonly after: string;
}

function excerptOf({ start, end }: Span, source: SourceText): Excerpt {
	// One character more than is shown tells whether the line goes on.
	const lineStart = start - source.positionAt(start).character;
	const before = source.slice(Math.max(lineStart, start - BEFORE - 1), start);
	const [rest = ""] = source.slice(start, Math.min(source.length, start + FROM_START + 1)).split(/[\r\n]/, 1);
	const shown = rest.length > FROM_START ? `${rest.slice(0, FROM_START).replace(/\p{Surrogate}$/u, "")}…` : rest;
	return {
		before: before.length > BEFORE ? `…${before.slice(1).replace(/^\p{Surrogate}/u, "")}` : before.trimStart(),
		marked: shown.slice(0, end - start),
		after: shown.slice(end - start).trimEnd(),
	};
}

const BEFORE = 44;
const FROM_START = 56;
