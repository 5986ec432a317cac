import type { RigDocument } from "../document/rig-document";
import { JsonNode } from "../json/json-node";
import type { Problem, Severity, Span } from "../protocol/problem";
import type { Rig } from "../rig/rig";
import { failureOf, ruleFailed } from "./file/rule-failed";
import { type Finding, findFaults } from "./findings";
import { RULES } from "./registry";
import type { CheckOptions, Report, RuleInfo } from "./rule";
import { unsupportedVersion } from "./version/unsupported-version";

export type { CheckOptions };

export const MAX_PROBLEMS = 1_000;

export interface CheckResult {
	/** In the order of the text. Past the cap, errors are kept before warnings, and warnings before hints. */
	readonly problems: Problem[];
	readonly omitted: number;
}

/** The one funnel from what the rules found to what the user is told. */
export function checkRig({ rig }: RigDocument, options: CheckOptions = {}): CheckResult {
	const told = onePerCause(findFaults(rig, options).filter((finding) => isWorthTelling(finding, rig)))
		.flatMap((finding) => {
			const severity = options.severities?.get(finding.rule.code) ?? severityOf(finding);
			return severity === "off" ? [] : [{ finding, severity, start: finding.report.at.start }];
		})
		.sort((a, b) => RANK[a.severity] - RANK[b.severity] || a.start - b.start);
	const problems = told
		.slice(0, MAX_PROBLEMS)
		.map(({ finding, severity }) => guardedProblem(finding, severity, rig))
		.sort((a, b) => a.start - b.start);
	return { problems, omitted: told.length - problems.length };
}

export function messageOf({ message }: Report): string {
	return typeof message === "string" ? message : message();
}

const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, hint: 2 };

export function severityOf({ rule, report }: Finding): Severity {
	return report.severity ?? rule.severity;
}

export function isWorthTelling({ rule, report: { at, followsOn } }: Finding, { header }: Rig): boolean {
	if (!(at instanceof JsonNode)) return !followsOn;
	if (header.basis === "too-old" || header.basis === "too-new") return rule === unsupportedVersion;
	return !followsOn && !at.damaged && !at.parent?.damaged;
}

/** Of several findings about one value or one name, the gravest stays; of equals, the rule listed first. */
function onePerCause(findings: readonly Finding[]): Finding[] {
	const kept = new Map<string, Finding>();
	for (const finding of findings) {
		const { at, part = "value" } = finding.report;
		// An object is where each of its missing fields is reported, so it can have several causes.
		const canHaveSeveral = !(at instanceof JsonNode) || (at.kind === "object" && part === "value");
		const cause = `${at.start} ${part} ${canHaveSeveral ? finding.rule.code : ""}`;
		const rival = kept.get(cause);
		if (!rival || precedence(finding) < precedence(rival)) kept.set(cause, finding);
	}
	return [...kept.values()];
}

const LISTED_AT = new Map<RuleInfo, number>(RULES.map((rule, index) => [rule, index]));

function precedence(finding: Finding): number {
	return RANK[severityOf(finding)] * RULES.length + (LISTED_AT.get(finding.rule) ?? 0);
}

function guardedProblem(finding: Finding, severity: Severity, rig: Rig): Problem {
	try {
		return problemOf(finding, severity, rig);
	} catch (error) {
		const report = { ...failureOf(finding.rule, error), at: finding.report.at };
		return problemOf({ rule: ruleFailed, report }, severity, rig);
	}
}

function problemOf({ rule, report }: Finding, severity: Severity, rig: Rig): Problem {
	const { at, part, related } = report;
	const fix = report.fix?.();
	return {
		code: rule.code,
		severity,
		message: messageOf(report),
		pointer: (at instanceof JsonNode ? at : rig.json.nodeAt(at.start)).pointer,
		...underlined(at, part),
		...(related && { related: { ...underlined(related.at), message: related.message } }),
		...(fix && { fix }),
	};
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
