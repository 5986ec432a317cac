import { lastAtOrBefore } from "../base/numbers";
import { quote } from "../base/wording";
import type { Refusal } from "../protocol/intents";
import type { Span } from "../protocol/problem";
import { isDoubledMix } from "../rig/doubled-mixes";
import type { Rig } from "../rig/rig";
import { foldedFaults } from "../rules/find-faults";
import { type Finding, isBreaking, messageOf, severityOf, unfolded } from "../rules/finding";
import { unknownAttachment } from "../rules/names/unknown-attachment";
import { outermost } from "../text/outermost";

/** Refuses when an error lies in one of the places that an edit must understand. Errors elsewhere are no obstacle. */
export function brokenAt(
	rig: Rig,
	places: readonly (Span | undefined)[],
	counts?: (finding: Finding) => boolean,
): Refusal | undefined {
	const report = errorIn(rig, places, counts);
	return report && fixFirst(rig, report.at, messageOf(report));
}

/** The one to fix first, of the errors in those places. */
export function errorIn(
	rig: Rig,
	places: readonly (Span | undefined)[],
	counts: (finding: Finding) => boolean = isObstacle,
): Finding["report"] | undefined {
	const spans = outermost(places.filter((place) => place !== undefined));
	const starts = spans.map(({ start }) => start);
	const reachFrom = (position: number): number => spans[lastAtOrBefore(starts, position)]?.end ?? -1;
	const touching = foldedFaults(rig, {}).filter((it) => counts(it) && reachFrom(it.end) >= it.start);
	const inTheWay = unfolded(touching)
		.filter(({ start, end }) => reachFrom(start) >= end)
		.sort((one, other) => one.start - other.start);
	return (inTheWay.find((finding) => !finding.verdict.followsOn) ?? inTheWay[0])?.report;
}

/**
 * Removing a member that is written twice would bring the ignored one to life, and changing it would part the two. An
 * export is no fault of the user's, so a doubled mix may go or change if both of its members do.
 */
export function repeatInTheWay(rig: Rig, edits: readonly Span[]): Refusal | undefined {
	const isEdited = (member: Span): boolean => edits.some(({ start, end }) => start < member.end && member.start < end);
	const repeat = rig.json.repeatedMembers.find(
		(it) => isEdited(it.later) && !(isDoubledMix(rig, it) && isEdited(it.earlier)),
	);
	return repeat && fixFirst(rig, repeat.later, `This object has ${quote(repeat.name)} twice; only the last is read.`);
}

export function fixFirst({ json }: Pick<Rig, "json">, at: Span, message: string): Refusal {
	return { refusal: `Fix the problem at line ${json.source.positionAt(at.start).line + 1} first. ${message}` };
}

/** Some exports tell a slot to show an attachment that no skin has. An edit carries that name over like any other. */
function isObstacle(finding: Finding): boolean {
	return isError(finding) && (finding.rule !== unknownAttachment || isBreaking(finding));
}

/** What no edit or merge may add unsaid. An export's unknown attachment may be a placeholder, but theirs is a loss. */
export function isSerious(finding: Finding): boolean {
	return severityOf(finding) !== "hint" || finding.rule === unknownAttachment;
}

export function isError(finding: Finding): boolean {
	return severityOf(finding) === "error";
}
