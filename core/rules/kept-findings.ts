import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Rig } from "../rig/rig";
import { type Finding, levelOf } from "./finding";

/** Checks a part once for as long as its text and the rig's outline stay the same, if the result `mayBeKept`. */
export function keptUnderOutline<Part extends { readonly node: JsonNode }, Rest extends unknown[], Result>(
	check: (part: Part, rig: Rig, ...rest: Rest) => Result,
	mayBeKept: (result: Result, part: Part) => boolean,
): (part: Part, rig: Rig, ...rest: Rest) => Result {
	const resultsUnder = memoised((_outline: object) => new WeakMap<JsonNode, Result>());
	return (part, rig, ...rest) => {
		const results = resultsUnder(rig.outline);
		const kept = results.get(part.node);
		if (kept) return kept;
		const result = check(part, rig, ...rest);
		if (mayBeKept(result, part)) results.set(part.node, result);
		return result;
	};
}

/** Whether they are sure to hold nothing of another part. A graver finding's message or fix may look there. */
export function standAlone(findings: readonly Finding[]): boolean {
	return findings.every((finding) => levelOf(finding) === "hint" && !finding.report.related);
}
