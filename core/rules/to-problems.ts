import type { JsonDocument } from "../json/json-document";
import type { BaselineEntry, Problem, Severity } from "../protocol/problem";
import { baselineEntryOf, takerOf } from "./baseline";
import { beatenAmong, type Told, withoutEffects } from "./causes";
import { type Finding, RANK, severityAt } from "./finding";
import { Ignores } from "./ignores";
import { problemOf, workOutFixes } from "./problem-of";
import { hasRivalInKeys } from "./repeats";
import type { CheckOptions } from "./rule";
import { searchAmong } from "./search-findings";
import { levelUnder, messageUnder } from "./under-engines";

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
export type Leniency = Pick<CheckOptions, "severities" | "ignore" | "baseline" | "engines" | "fixes" | "mostProblems">;

/** The one funnel from what the rules found to what the user is told. An atlas has no `json`, and so no pointers. */
export function toProblems(
	findings: readonly Finding[],
	options: Leniency,
	json?: JsonDocument,
	fixesOf = workOutFixes,
): CheckResult {
	const { baseline, engines, ignore = [], fixes = true } = options;
	const baselined: BaselineEntry[] = [];
	const isRecorded = baseline === "all" ? () => true : baseline?.length ? takerOf(baseline) : undefined;
	const isNew = ({ finding, level }: Told): boolean => {
		const entry = isRecorded && baselineEntryOf(finding, severityAt(level), messageUnder(finding, engines));
		return !(entry && isRecorded(entry) && baselined.push(entry));
	};
	const ignores = new Ignores(ignore, json);
	const tell = (hidesOthers: boolean): Told[] => {
		const found = findings.filter(({ verdict }) => (verdict.hidesOthers ?? false) === hidesOthers);
		const apart = unfoldedUnlessToldAlike(found, (finding) => isRecorded !== undefined || ignores.cut(finding));
		return gravestFirst(apart, options, ignores).filter(isNew);
	};
	const hiding = tell(true).slice(0, 1);
	const told = hiding.length > 0 ? hiding : tell(false);
	const cap = Math.max(MAX_PROBLEMS, options.mostProblems ?? 0);
	const wording = { json, engines, fixesOf: fixes ? fixesOf : () => [] };
	const listed = firstOf(told, cap);
	const problems = listed
		.map(({ finding, level }) => problemOf(finding, level, wording))
		.sort((a, b) => a.start - b.start);
	const omittedBySeverity = { error: 0, warning: 0, hint: 0 };
	for (const { finding, level } of told) omittedBySeverity[severityAt(level)] += finding.count;
	for (const { level } of listed) omittedBySeverity[severityAt(level)]--;
	const { error, warning, hint } = omittedBySeverity;
	return { problems, omitted: error + warning + hint, omittedBySeverity, baselined };
}

/** A folded finding goes through the funnel as one, unless something there could single out some of its keys. */
function unfoldedUnlessToldAlike(
	findings: readonly Finding[],
	isToldApart: (finding: Finding) => boolean,
): readonly Finding[] {
	const folded = findings.filter(({ count }) => count > 1);
	if (folded.length === 0) return findings;
	const explained = new Set(findings.flatMap(({ verdict }) => verdict.explains?.codes ?? []));
	const foldedIn = searchAmong(folded);
	const rivalled = new Set(findings.map(({ start, count }) => count === 1 && foldedIn({ start, end: start + 1 })));
	return findings.flatMap((finding) => {
		const { rule, verdict, count } = finding;
		if (count === 1) return finding;
		if (rivalled.has(finding) || hasRivalInKeys(finding)) return finding.unfolded();
		// The first of them explains the others.
		if (verdict.explains?.codes.includes(rule.code)) return finding.unfolded(1);
		return verdict.explains || explained.has(rule.code) || isToldApart(finding) ? finding.unfolded() : finding;
	});
}

/** So many single findings from the head of the list. The keys of one folded finding may lie between those of the next. */
function firstOf(told: readonly Told[], most: number): Told[] {
	const first: Told[] = [];
	let bound: Told | undefined;
	for (const it of told) {
		if (first.length >= most) bound ??= first.sort(byGravity)[most - 1];
		if (bound && byGravity(bound, it) <= 0) break;
		for (const finding of it.finding.unfolded(most)) first.push({ finding, start: finding.start, level: it.level });
	}
	return first.sort(byGravity).slice(0, most);
}

function byGravity(one: Told, other: Told): number {
	return RANK[one.level] - RANK[other.level] || one.start - other.start;
}

/** Those that the user wants to hear of, at the levels that the user gives them. */
function gravestFirst(findings: readonly Finding[], { severities, engines }: Leniency, ignores: Ignores): Told[] {
	const found = findings.map((finding) => ({ finding, start: finding.start, level: levelUnder(finding, engines) }));
	const beaten = beatenAmong(found);
	const wanted = found.filter((it) => {
		const level = beaten.has(it) ? "off" : (severities?.get(it.finding.rule.code) ?? it.level);
		if (level !== "off") it.level = level;
		return level !== "off";
	});
	return withoutEffects(wanted, severities)
		.filter(({ finding }) => !ignores.cover(finding))
		.sort(byGravity);
}
