import type { SourceText } from "../../core";
import type { Problem, Span } from "../../core/protocol/problem";
import type { Place, Problem as ReportedProblem } from "../library/public-types";

/** A problem as the JSON report and the library give it. */
export function reportedProblem(problem: Problem, source: SourceText): ReportedProblem {
	const { code, severity, message, pointer, fixes, related } = problem;
	return {
		code,
		severity,
		message,
		pointer,
		...placeOf(problem, source),
		fixable: fixes[0]?.safe ?? false,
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
