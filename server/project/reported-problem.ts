import type { SourceText } from "../../core";
import type { Fix, Problem, Span } from "../../core/protocol/problem";
import type { Place, Problem as ReportedProblem } from "../library/public-types";

/** Gives a function that turns each problem of one file, in order, into what the JSON report and the library give. */
export function problemReporter(source: SourceText): (problem: Problem) => ReportedProblem {
	// A thousand problems may share one fix with thousands of edits, which is then listed once.
	const listed = new Set<Fix["edits"]>();
	return (problem) => {
		const fixes = problem.fixes.filter(({ edits }) => !listed.has(edits));
		for (const { edits } of fixes) if (edits.length > MOST_REPEATED_EDITS) listed.add(edits);
		return reportedProblem(problem, fixes, source);
	};
}

const MOST_REPEATED_EDITS = 100;

function reportedProblem(problem: Problem, fixes: readonly Fix[], source: SourceText): ReportedProblem {
	const { code, severity, message, pointer, related } = problem;
	return {
		code,
		severity,
		message,
		pointer,
		...placeOf(problem, source),
		fixable: problem.fixes[0]?.safe ?? false,
		fixes: fixes.map(({ title, safe, edits }) => ({
			title,
			safe,
			edits: edits.map((edit) => ({ ...placeOf(edit, source), text: edit.text })),
		})),
		...(related && { related: { message: related.message, ...placeOf(related, source) } }),
	};
}

function placeOf(span: Span, source: SourceText): Place {
	const start = source.positionAt(span.start);
	const end = source.positionAt(span.end);
	return { line: start.line + 1, column: start.character + 1, endLine: end.line + 1, endColumn: end.character + 1 };
}
