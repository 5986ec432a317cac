import { memoised } from "../../base/memoised";
import { lastAtOrBefore } from "../../base/numbers";
import type { JsonDocument } from "../../json/json-document";
import type { SyntaxFault } from "../../json/syntax-fault";
import type { Fix, Problem, Span, TextEdit } from "../../protocol/problem";
import { syntaxError } from "./syntax-error";

/**
 * A rule calls its fix safe by the values that it sees. This takes that back where the text holds more than those
 * values, so that no rule has to look for a lost bracket, a comment or a repeated member. The fix is still offered.
 */
export function withRiskyFixesUnsafe(problems: readonly Problem[], json: JsonDocument): Problem[] {
	const { structureInDoubt } = json;
	const faultUnder = searchOf<SyntaxFault>(json.errors);
	const repeatUnder = searchOf(namesThatHideAnother(json));
	// Text that is not JSON, such as a comment, is changed only by its own repair.
	const isRisky = (edit: TextEdit): boolean => {
		const fault = faultUnder(edit);
		return (fault !== undefined && fault.repair?.edit !== edit) || (!fault && repeatUnder(edit) !== undefined);
	};
	// Many problems may share one long fix.
	const graded = memoised(
		(fix: Fix): Fix => (fix.safe && (structureInDoubt || fix.edits.some(isRisky)) ? { ...fix, safe: false } : fix),
	);
	const inDoubt = memoised((fix: Fix): Fix => ({ ...fix, safe: false, premature: true }));
	return problems.map((problem) => {
		if (problem.fixes.length === 0) return problem;
		const grade = structureInDoubt && problem.code !== syntaxError.code ? inDoubt : graded;
		return { ...problem, fixes: problem.fixes.map((fix) => grade(fix)) };
	});
}

/** Renaming or removing one of these would bring an ignored member of the same name to life. */
function namesThatHideAnother({ repeatedMembers }: JsonDocument): Span[] {
	const ignored = new Set(repeatedMembers.map(({ earlier }) => earlier.start));
	return repeatedMembers
		.flatMap(({ later: { start } }) => (ignored.has(start) ? [] : [{ start, end: start + 1 }]))
		.sort((a, b) => a.start - b.start);
}

/** Gives a function that finds the last of some ascending spans that an edit overlaps. */
function searchOf<T extends Span>(spans: readonly T[]): (edit: Span) => T | undefined {
	const starts = spans.map(({ start }) => start);
	return ({ start, end }) => {
		const span = spans[lastAtOrBefore(starts, end - 1)];
		return span && span.end > start ? span : undefined;
	};
}
