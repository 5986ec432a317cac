import { errorMessage } from "../../base/error-message";
import { quote } from "../../base/wording";
import type { Report, Rule, RuleInfo } from "../rule";

export const ruleFailed: Rule = {
	code: "rule-failed",
	severity: "warning",
	effect: "harmless",
	what: "One of Rigscope's own rules stopped with an error.",
	why: "This is a bug in Rigscope and not in the rig. The other rules still ran, but that one's problems are missing.",
	example: {
		bad: "The rule deform-overflow failed, so its problems are missing: …",
		good: "(no such message)",
		language: "text",
	},
	check: {},
};

export function failureOf(rule: RuleInfo, error: unknown): Report {
	return {
		at: { start: 0, end: 1 },
		message: `The rule ${rule.code} failed, so its problems are missing: ${quote(errorMessage(error))}.`,
	};
}
