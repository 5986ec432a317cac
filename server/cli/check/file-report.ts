import type { SourceText } from "../../../core";
import type { Severity, Span } from "../../../core/protocol/problem";
import { type CheckedFile, totalOf } from "../../project/checked-file";

/** What `check` found in one rig or atlas. */
export interface FileReport extends FileFacts, Pick<CheckedFile, "omitted" | "omittedBySeverity"> {
	readonly problems: readonly ReportedProblem[];
}

export interface FileFacts {
	readonly path: string;
	/** Null for an atlas. */
	readonly spineVersion: string | null;
	readonly atlas: string | null;
	/** How many fixes `--fix` applied. */
	readonly fixed: number;
}

/** Counted from 1, with columns in UTF-16 units. The end is just past the last character. */
export interface Place {
	readonly line: number;
	readonly column: number;
	readonly endLine: number;
	readonly endColumn: number;
}

export interface ReportedProblem extends Place {
	readonly code: string;
	readonly severity: Severity;
	readonly message: string;
	readonly pointer: string | null;
	/** Whether `--fix` repairs it. */
	readonly fixable: boolean;
	readonly related: (Place & { readonly message: string }) | undefined;
	readonly excerpt: Excerpt;
}

export function fileReport(facts: FileFacts, checked: CheckedFile): FileReport {
	const { source, problems, omitted, omittedBySeverity } = checked;
	const reported = problems.map(({ code, severity, message, pointer, fixes, related, ...span }) => ({
		code,
		severity,
		message,
		pointer,
		...placeOf(span, source),
		fixable: fixes[0]?.safe ?? false,
		related: related && { message: related.message, ...placeOf(related, source) },
		excerpt: excerptOf(span, source),
	}));
	// A slice of a string keeps all of it alive, and a run may read gigabytes.
	return structuredClone({ ...facts, omitted, omittedBySeverity, problems: reported });
}

export function countProblems(reports: readonly FileReport[], severity: Severity): number {
	return reports.reduce((sum, report) => sum + totalOf(severity, report), 0);
}

/** For formats with one field for both. */
export function messageWithPointer({ message, pointer }: ReportedProblem): string {
	return pointer ? `${message} ${pointer}` : message;
}

function placeOf(span: Span, source: SourceText): Place {
	const start = source.positionAt(span.start);
	const end = source.positionAt(span.end);
	return { line: start.line + 1, column: start.character + 1, endLine: end.line + 1, endColumn: end.character + 1 };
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
