import type { AtlasArt } from "../../atlas/art";
import { asMeant } from "../../atlas/as-meant";
import type { Problem, Severity } from "../../protocol/problem";
import type { TextEncoding } from "../../sniff/text-encoding";
import { type CheckResult, MAX_PROBLEMS } from "../check-rig";
import type { AtlasUser } from "./atlas-rule";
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
	for (const { code, severity: usual, checkAtlas } of ATLAS_RULES) {
		const severity = severities?.get(code) ?? usual;
		if (severity === "off") continue;
		checkAtlas({
			atlas: asMeant(atlas),
			images,
			encoding,
			users,
			report: ({ start, end }, message, details) =>
				problems.push({ code, severity, message, pointer: null, start, end, ...details }),
		});
	}
	const isError = (problem: Problem): number => Number(problem.severity === "error");
	const kept = problems.sort((a, b) => isError(b) - isError(a) || a.start - b.start).slice(0, MAX_PROBLEMS);
	return { problems: kept.sort((a, b) => a.start - b.start), omitted: problems.length - kept.length };
}
