import type { AtlasArt } from "../../atlas/art";
import { asMeant } from "../../atlas/as-meant";
import type { Problem, Severity } from "../../protocol/problem";
import type { TextEncoding } from "../../sniff/text-encoding";
import { type CheckResult, MAX_PROBLEMS, messageOf } from "../check-rig";
import { failureOf, ruleFailed } from "../file/rule-failed";
import type { AtlasContext, AtlasUser } from "./atlas-rule";
import { ATLAS_RULES } from "./atlas-rules";

export interface AtlasCheckOptions {
	readonly severities?: ReadonlyMap<string, Severity | "off"> | undefined;
	readonly encoding?: TextEncoding;
	readonly users?: readonly AtlasUser[];
}

export function checkAtlas(
	{ atlas, images }: Pick<AtlasArt, "atlas" | "images">,
	{ severities, encoding = "utf-8", users = [] }: AtlasCheckOptions = {},
): CheckResult {
	const problems: Problem[] = [];
	const context = { atlas: asMeant(atlas), images, encoding, users };
	for (const rule of ATLAS_RULES) {
		const { code } = rule;
		const severity = severities?.get(code) ?? rule.severity;
		if (severity === "off") continue;
		const report: AtlasContext["report"] = ({ start, end }, message, details) =>
			problems.push({ code, severity, message, pointer: null, start, end, ...details });
		try {
			rule.checkAtlas({ ...context, report });
		} catch (error) {
			const message = messageOf(failureOf(rule, error));
			problems.push({ code: ruleFailed.code, severity: ruleFailed.severity, message, pointer: null, start: 0, end: 1 });
		}
	}
	const isError = (problem: Problem): number => Number(problem.severity === "error");
	const kept = problems.sort((a, b) => isError(b) - isError(a) || a.start - b.start).slice(0, MAX_PROBLEMS);
	return { problems: kept.sort((a, b) => a.start - b.start), omitted: problems.length - kept.length };
}
