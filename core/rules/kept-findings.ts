import { memoised } from "../base/memoised";
import type { JsonNode } from "../json/json-node";
import type { Premise } from "../rig/premise";
import type { Rig } from "../rig/rig";
import { type Finding, levelOf } from "./finding";

export interface Checked {
	readonly findings: readonly Finding[];
	readonly premises: readonly Premise[];
}

/**
 * Checks a part once for as long as its text and the rig's outline stay the same, and no edit upsets a premise. A result
 * that does not `standAlone`, or that `mayBeKept` turns down, is worked out each time.
 */
export function keptUnderOutline<
	Part extends { readonly node: JsonNode },
	Rest extends unknown[],
	Result extends Checked,
>(
	check: (part: Part, rig: Rig, ...rest: Rest) => Result,
	mayBeKept: (part: Part) => boolean = () => true,
): (part: Part, rig: Rig, ...rest: Rest) => Result {
	const keptUnder = memoised((_outline: object) => new WeakMap<JsonNode, Kept<Result>>());
	return (part, rig, ...rest) => {
		const keptByNode = keptUnder(rig.outline);
		const kept = keptByNode.get(part.node);
		if (kept && stillHolds(kept, part.node, rig)) return kept.result;
		const result = check(part, rig, ...rest);
		const isKept = standAlone(result.findings) && mayBeKept(part);
		if (isKept) keptByNode.set(part.node, { result, upsetsSeen: rig.upsetPremises.length });
		else if (kept) keptByNode.delete(part.node);
		return result;
	};
}

/** Whether they are sure to hold nothing of another part. A graver finding's message or fix may look there. */
export function standAlone(findings: readonly Finding[]): boolean {
	return findings.every((finding) => finding.standsAlone || (levelOf(finding) === "hint" && !finding.report.related));
}

interface Kept<Result> {
	readonly result: Result;
	/** How many of the rig's `upsetPremises` it is known to have outlasted. */
	upsetsSeen: number;
}

/** The names on the way to a part are premises too: they say whose keys or attachment it is. */
function stillHolds(kept: Kept<Checked>, node: JsonNode, { upsetPremises }: Rig): boolean {
	const unseen = upsetPremises.length - kept.upsetsSeen;
	if (unseen === 0) return true;
	if (unseen > MOST_COMPARED) return false;
	const path: readonly unknown[] = node.path;
	const isPremise = (upset: Premise): boolean => kept.result.premises.includes(upset) || path.includes(upset);
	if (upsetPremises.slice(kept.upsetsSeen).some(isPremise)) return false;
	kept.upsetsSeen = upsetPremises.length;
	return true;
}

/** With more, it is quicker to check the part again. */
const MOST_COMPARED = 32;
