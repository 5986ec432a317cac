import type { Writable } from "../base/writable";
import type { JsonDocument } from "../json/json-document";
import { JsonNode, pointerOf } from "../json/json-node";
import type { Fix, Problem, Span } from "../protocol/problem";
import { failureOf, ruleFailed } from "./file/rule-failed";
import { type Finding, Reported, severityAt } from "./finding";
import type { CheckOptions, Level, Report } from "./rule";
import { messageUnder } from "./under-engines";

interface Wording extends Pick<CheckOptions, "engines"> {
	readonly json: JsonDocument | undefined;
	readonly fixesOf: typeof workOutFixes;
}

/** A finding in the words that the user reads. A rule that throws over them is reported in its place. */
export function problemOf(finding: Finding, level: Level, wording: Wording): Problem {
	try {
		return worded(finding, level, wording);
	} catch (error) {
		const report = { ...failureOf(finding.rule, error), at: finding.report.at };
		return worded(new Reported(ruleFailed, report), level, wording);
	}
}

function worded(finding: Finding, level: Level, { json, engines, fixesOf }: Wording): Problem {
	const { at, part, related, moment, fix } = finding.report;
	const { start, end } = underlined(at, part);
	const problem: Writable<Problem> = {
		code: finding.rule.code,
		severity: severityAt(level),
		message: messageUnder(finding, engines),
		pointer: pointerAt(at, json),
		start,
		end,
		fixes: fix ? fixesOf(fix) : [],
	};
	// Each keystroke makes every problem anew, and spreading these would take most of that time.
	if (level === "suspicion") problem.suspicion = true;
	if (related) problem.related = Object.assign(underlined(related.at), { message: related.message });
	if (moment) problem.moment = moment;
	return problem;
}

export function workOutFixes(fix: NonNullable<Report["fix"]>): Fix[] {
	return [fix() ?? []].flat();
}

export function pointerAt(at: Report["at"], json: JsonDocument | undefined): string | null {
	return at instanceof JsonNode ? pointerOf(at) : (json?.nodeAt(at.start).pointer ?? null);
}

/** A squiggle under a whole mesh or animation would hide the place, so a long container is marked by its name. */
const LONGEST_UNDERLINED = 200;

function underlined(at: JsonNode | Span, part?: Report["part"]): Span {
	const span = { start: at.start, end: at.end };
	if (!(at instanceof JsonNode)) return span;
	const isLong =
		span.end - span.start > LONGEST_UNDERLINED && (at.kind === "object" || (at.kind === "array" && !at.isNumberArray));
	if (part !== "name" && !isLong) return span;
	return at.nameSpan ?? { start: span.start, end: span.start + 1 };
}
