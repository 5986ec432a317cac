import type { JsonNode } from "../json/json-node";
import type { Severity, Span } from "../protocol/problem";
import type { Level, Report, RuleInfo } from "./rule";

/**
 * What a rule reported, before the user's severities and the cap turn it into a problem. A folded one stands for the
 * same mistake in many keys, and spans them all.
 */
export interface Finding extends Span {
	readonly rule: RuleInfo;
	readonly verdict: Verdict;
	/** Of the first that it stands for. Reading it may run the rule again, so what looks through all findings does not. */
	readonly report: Report;
	/** True when it rests on nothing but the keys or the skin that it is in, so that it outlives an edit to the setup. */
	readonly standsAlone: boolean;
	/** How many it stands for. */
	readonly count: number;
	/** Whether one of those starts in the span. */
	startsIn(span: Span): boolean;
	/** Those, or the first of them, one by one in the order of the text. */
	unfolded(most?: number): Finding[];
}

/** What it takes to count and to rank a finding. Those that were folded share one, which is `at` the first of them. */
export type Verdict = Omit<Report, "message" | "related" | "moment" | "fix">;

/** A single finding that holds its report. */
export class Reported implements Finding {
	readonly count = 1;

	constructor(
		readonly rule: RuleInfo,
		readonly report: Report,
		readonly standsAlone = false,
	) {}

	get verdict(): Verdict {
		return this.report;
	}

	get start(): number {
		return this.report.at.start;
	}

	get end(): number {
		return this.report.at.end;
	}

	startsIn({ start, end }: Span): boolean {
		return start <= this.start && this.start < end;
	}

	unfolded(): Finding[] {
		return [this];
	}
}

export function countOf(findings: readonly Finding[]): number {
	return findings.reduce((sum, { count }) => sum + count, 0);
}

export function unfolded(findings: readonly Finding[]): Finding[] {
	return findings.flatMap((finding) => finding.unfolded());
}

/** The gravest first. */
export const RANK: Readonly<Record<Level, number>> = { error: 0, warning: 1, suspicion: 2, hint: 3 };

export function messageOf({ message }: Report): string {
	return typeof message === "string" ? message : message();
}

export function levelOf({ rule, verdict }: Finding): Level {
	return verdict.severity ?? rule.severity;
}

export function severityOf(finding: Finding): Severity {
	return severityAt(levelOf(finding));
}

export function severityAt(level: Level): Severity {
	return level === "suspicion" ? "hint" : level;
}

/** Whether a syntax error lies in the value or right beside it, so that it may not be what its author meant. */
export function isInDamage(at: JsonNode): boolean {
	return at.damaged || at.parent?.damaged === true;
}

/** Whether a runtime would throw, hang or give NaN, at whatever severity. */
export function isBreaking({ rule, verdict }: Finding): boolean {
	return (verdict.effect ?? rule.effect) === "breaks";
}
