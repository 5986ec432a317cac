import type { Writable } from "../base/writable";
import { JsonNode } from "../json/json-node";
import type { BaselineEntry, Fix, Problem, Severity, Span } from "../protocol/problem";
import { ancestry } from "../rig/timelines";
import { baselineEntryOf, takerOf } from "./baseline";
import { failureOf, ruleFailed } from "./file/rule-failed";
import { type Finding, levelOf, messageOf, RANK } from "./finding";
import { RULES } from "./registry";
import type { CheckOptions, Level, Report, RuleInfo } from "./rule";

const MAX_PROBLEMS = 1_000;

export interface CheckResult {
	/** In the order of the text. Past the cap, errors are kept before warnings, and warnings before hints. */
	readonly problems: Problem[];
	readonly omitted: number;
	readonly omittedBySeverity: Readonly<Record<Severity, number>>;
	/** Those that the baseline hid. */
	readonly baselined: readonly BaselineEntry[];
}

/** What the user has asked not to be told, or to be told otherwise. */
export type Leniency = Pick<CheckOptions, "severities" | "ignore" | "baseline" | "fixes" | "mostProblems">;

type PointerAt = (at: Report["at"]) => string | null;

export function workOutFixes(fix: NonNullable<Report["fix"]>): Fix[] {
	return [fix() ?? []].flat();
}

/** The one funnel from what the rules found to what the user is told. */
export function toProblems(
	findings: readonly Finding[],
	options: Leniency,
	pointerAt: PointerAt,
	fixesOf = workOutFixes,
): CheckResult {
	const { severities, baseline, fixes = true } = options;
	const baselined: BaselineEntry[] = [];
	const isRecorded = baseline === "all" ? () => true : baseline?.length ? takerOf(baseline) : undefined;
	const isNew = ({ finding, level }: Told): boolean => {
		const entry = isRecorded && baselineEntryOf(finding, level === "suspicion" ? "hint" : level);
		return !(entry && isRecorded(entry) && baselined.push(entry));
	};
	const tell = (found: readonly Finding[]): Told[] => {
		const levelled: Told[] = [];
		for (const finding of onePerCause(found)) {
			const level = severities?.get(finding.rule.code) ?? levelOf(finding);
			if (level !== "off") levelled.push({ finding, level, start: finding.report.at.start });
		}
		return withoutEffects(levelled, severities)
			.filter(({ finding }) => !isIgnored(finding, options, pointerAt))
			.sort((a, b) => RANK[a.level] - RANK[b.level] || a.start - b.start)
			.filter(isNew);
	};
	const hiding = tell(findings.filter(({ report }) => report.hidesOthers)).slice(0, 1);
	const told = hiding.length > 0 ? hiding : tell(findings.filter(({ report }) => !report.hidesOthers));
	const cap = Math.max(MAX_PROBLEMS, options.mostProblems ?? 0);
	const problems = told
		.slice(0, cap)
		.map(({ finding, level }) => guardedProblem(finding, level, pointerAt, fixes ? fixesOf : () => []))
		.sort((a, b) => a.start - b.start);
	const omittedBySeverity = { error: 0, warning: 0, hint: 0 };
	for (const { level } of told.slice(cap)) omittedBySeverity[level === "suspicion" ? "hint" : level]++;
	return { problems, omitted: told.length - problems.length, omittedBySeverity, baselined };
}

function isIgnored({ rule, report }: Finding, { ignore = [] }: Leniency, pointerAt: PointerAt): boolean {
	return ignore.some(
		({ rule: code, pointer }) =>
			code === rule.code && (!pointer || `${pointerAt(report.at)}/`.startsWith(`${pointer}/`)),
	);
}

/** Of several findings about one value or one name, the gravest stays; of equals, the rule listed first. */
function onePerCause(findings: readonly Finding[]): Finding[] {
	const kept = new Map<string, Finding>();
	for (const finding of findings) {
		const { at, part = "value", about = "" } = finding.report;
		// An object is where each of its missing fields is reported, so it can have several causes.
		const canHaveSeveral = !(at instanceof JsonNode) || (at.kind === "object" && part === "value");
		const cause = `${at.start} ${part} ${canHaveSeveral ? finding.rule.code : ""} ${about}`;
		const rival = kept.get(cause);
		if (!rival || precedence(finding) < precedence(rival)) kept.set(cause, finding);
	}
	return [...kept.values()];
}

interface Told {
	readonly finding: Finding;
	readonly start: number;
	level: Level;
}

/** Leaves out what another problem explains. That one becomes as grave, unless the user has set its severity. */
function withoutEffects(told: Told[], severities: CheckOptions["severities"]): Told[] {
	const causes = new Map<string, Told>();
	for (const cause of told) {
		const { rule, report } = cause.finding;
		const { within = [], codes = [] } = report.explains ?? {};
		for (const { start } of within) {
			for (const code of codes)
				if (code !== rule.code || !causes.has(`${start} ${code}`)) causes.set(`${start} ${code}`, cause);
		}
	}
	if (causes.size === 0) return told;
	return told.filter((effect) => {
		const { rule, report } = effect.finding;
		const around = report.at instanceof JsonNode ? ancestry(report.at) : [];
		const outermostFirst = around.flatMap(({ start }) => causes.get(`${start} ${rule.code}`) ?? []);
		const cause = outermostFirst.find(({ finding }) => finding.rule !== rule) ?? outermostFirst[0] ?? effect;
		if (RANK[effect.level] < RANK[cause.level] && !severities?.has(cause.finding.rule.code)) cause.level = effect.level;
		return cause === effect;
	});
}

const LISTED_AT = new Map<RuleInfo, number>(RULES.map((rule, index) => [rule, index]));

function precedence(finding: Finding): number {
	return RANK[levelOf(finding)] * RULES.length + (LISTED_AT.get(finding.rule) ?? 0);
}

function guardedProblem(finding: Finding, level: Level, pointerAt: PointerAt, fixesOf: typeof workOutFixes): Problem {
	const { fix } = finding.report;
	try {
		return problemOf(finding, level, pointerAt, fix ? fixesOf(fix) : []);
	} catch (error) {
		const report = { ...failureOf(finding.rule, error), at: finding.report.at };
		return problemOf({ rule: ruleFailed, report }, level, pointerAt, []);
	}
}

function problemOf({ rule, report }: Finding, level: Level, pointerAt: PointerAt, fixes: Fix[]): Problem {
	const { at, part, related, moment } = report;
	const { start, end } = underlined(at, part);
	const severity = level === "suspicion" ? "hint" : level;
	const problem: Writable<Problem> = {
		code: rule.code,
		severity,
		message: messageOf(report),
		pointer: pointerAt(at),
		start,
		end,
		fixes,
	};
	// Each keystroke makes every problem anew, and spreading these would take most of that time.
	if (level === "suspicion") problem.suspicion = true;
	if (related) problem.related = Object.assign(underlined(related.at), { message: related.message });
	if (moment) problem.moment = moment;
	return problem;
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
