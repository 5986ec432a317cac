import { JsonNode } from "../json/json-node";
import { type Finding, RANK } from "./finding";
import { RULES } from "./registry";
import type { CheckOptions, Level, RuleInfo } from "./rule";
import { startingIn } from "./search-findings";

/** A finding on its way to the user. */
export interface Told {
	readonly finding: Finding;
	readonly start: number;
	level: Level;
}

function inTextOrder(told: readonly Told[]): Told[] {
	return told.toSorted((one, other) => one.start - other.start);
}

/** Of several findings about one value or one name, the gravest beats the others; of equals, the rule listed first. */
export function beatenAmong(told: readonly Told[]): Set<Told> {
	const inOnePlace = inTextOrder(told).filter(
		({ start }, index, all) => all[index - 1]?.start === start || all[index + 1]?.start === start,
	);
	const kept = new Map<string, Told>();
	const beaten = new Set<Told>();
	for (const it of inOnePlace) {
		const cause = causeOf(it);
		const rival = kept.get(cause);
		const wins = !rival || precedence(it) < precedence(rival);
		if (wins) kept.set(cause, it);
		if (rival) beaten.add(wins ? rival : it);
	}
	return beaten;
}

function causeOf({ finding: { rule, verdict }, start }: Told): string {
	const { at, part = "value", about = "" } = verdict;
	// An object is where each of its missing fields is reported, so it can have several causes.
	const canHaveSeveral = !(at instanceof JsonNode) || (at.kind === "object" && part === "value");
	return `${start} ${part} ${canHaveSeveral ? rule.code : ""} ${about}`;
}

const LISTED_AT = new Map<RuleInfo, number>(RULES.map((rule, index) => [rule, index]));

function precedence({ finding, level }: Told): number {
	return RANK[level] * RULES.length + (LISTED_AT.get(finding.rule) ?? 0);
}

/** Leaves out what another problem explains. That one becomes as grave, unless the user has set its severity. */
export function withoutEffects(told: readonly Told[], severities: CheckOptions["severities"]): readonly Told[] {
	const causes = causesOfEffects(told);
	if (causes.size === 0) return told;
	return told.filter((effect) => {
		const cause = causes.get(effect) ?? effect;
		if (RANK[effect.level] < RANK[cause.level] && !severities?.has(cause.finding.rule.code)) cause.level = effect.level;
		return cause === effect;
	});
}

/** The outermost cause counts, but one of another rule goes before one of the effect's own. */
function causesOfEffects(told: readonly Told[]): Map<Told, Told> {
	const causes = new Map<Told, Told>();
	const outermostFirst = explainedValues(told).sort((one, other) => one.start - other.start);
	const sorted = outermostFirst.length > 0 ? inTextOrder(told) : [];
	for (const { start, end, causeByCode } of outermostFirst) {
		for (const effect of startingIn(sorted, { start, end })) {
			const { rule, verdict } = effect.finding;
			const cause = verdict.at instanceof JsonNode ? causeByCode.get(rule.code) : undefined;
			const outer = cause && causes.get(effect);
			if (cause && (!outer || (outer.finding.rule === rule && cause.finding.rule !== rule))) causes.set(effect, cause);
		}
	}
	return causes;
}

interface ExplainedValue {
	readonly start: number;
	readonly end: number;
	readonly causeByCode: Map<string, Told>;
}

function explainedValues(told: readonly Told[]): ExplainedValue[] {
	const byStart = new Map<number, ExplainedValue>();
	for (const cause of told) {
		const { rule, verdict } = cause.finding;
		if (!verdict.explains) continue;
		const { within, codes } = verdict.explains;
		for (const { start, end } of within) {
			const value = byStart.get(start) ?? { start, end, causeByCode: new Map() };
			// One that an earlier one of its rule explains is not told, so it can stand for nothing.
			if (value.causeByCode.get(rule.code)?.finding.rule === rule) continue;
			byStart.set(start, value);
			for (const code of codes) {
				if (code !== rule.code || !value.causeByCode.has(code)) value.causeByCode.set(code, cause);
			}
		}
	}
	return [...byStart.values()];
}
