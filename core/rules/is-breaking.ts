import type { Finding } from "./findings";

/** Whether a runtime would throw, hang or give NaN, at whatever severity. */
export function isBreaking({ rule, report }: Finding): boolean {
	return (report.effect ?? rule.effect) === "breaks";
}
