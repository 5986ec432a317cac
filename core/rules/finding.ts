import type { Severity } from "../protocol/problem";
import type { Level, Report, RuleInfo } from "./rule";

/** What a rule reported, before the user's severities and the cap turn it into a problem. */
export interface Finding {
	readonly rule: RuleInfo;
	readonly report: Report;
	/** True when the rule was given nothing but a timeline's keys. */
	readonly isOfKeysAlone?: boolean;
}

/** The gravest first. */
export const RANK: Readonly<Record<Level, number>> = { error: 0, warning: 1, suspicion: 2, hint: 3 };

export function messageOf({ message }: Report): string {
	return typeof message === "string" ? message : message();
}

export function levelOf({ rule, report }: Finding): Level {
	return report.severity ?? rule.severity;
}

export function severityOf(finding: Finding): Severity {
	const level = levelOf(finding);
	return level === "suspicion" ? "hint" : level;
}

/** Whether a runtime would throw, hang or give NaN, at whatever severity. */
export function isBreaking({ rule, report }: Finding): boolean {
	return (report.effect ?? rule.effect) === "breaks";
}
