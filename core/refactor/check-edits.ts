import { groupBy } from "../base/group-by";
import { RigDocument } from "../document/rig-document";
import { JsonNode } from "../json/json-node";
import type { IntentResult, PlannedEdit } from "../protocol/intents";
import type { Rig } from "../rig/rig";
import { foldedFaults } from "../rules/find-faults";
import { countOf, type Finding, messageOf, severityOf, unfolded } from "../rules/finding";
import { applyEdits } from "../text/apply-edits";
import { isError, isSerious } from "./broken-at";
import type { Staged } from "./staged";
import { inKnownFormat } from "./upgrade/old-versions";
import { withEditsInParts } from "./with-edits-in-animation";

/** Checks the rig that the edits would leave. A new error refuses them, and a new warning is told beforehand. */
export function* checkEdits(rig: Rig, planned: PlannedEdit): Staged<IntentResult> {
	const { edits } = planned;
	// Where the version was inferred, an edit to an animation may change it, and with it the meaning of everything.
	const edited =
		(rig.header.basis === "stated" && withEditsInParts(rig, edits)) ||
		new RigDocument(applyEdits(rig.json.source.toString(), edits)).rig;
	yield;
	// The faults of an old rig show only once it is in a format that the rules know.
	const known = inKnownFormat(rig);
	const added = addedFindings(foldedFaults("rig" in known ? known.rig : rig, {}), foldedFaults(edited, {}));
	const error = added.find(isError);
	if (error) return { refusal: `That would break the rig. ${messageOf(error.report)}` };
	const warnings = added.map(({ report }) => `This leaves a warning. ${messageOf(report)}`);
	return { ...planned, sideEffects: [...planned.sideEffects, ...warnings] };
}

/**
 * One for each rule that finds more than it did. Places and numbers shift in an edit, so only the counts decide. The
 * places then tell which finding is the new one.
 */
function addedFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
	const known = byKind(before);
	return [...byKind(after)].flatMap(([kind, found]) => {
		const old = known.get(kind) ?? [];
		if (countOf(found) <= countOf(old)) return [];
		const [oldPlaces, each] = [new Set(unfolded(old).map(placeOf)), unfolded(found)];
		return each.find((finding) => !oldPlaces.has(placeOf(finding))) ?? each.slice(-1);
	});
}

function byKind(findings: readonly Finding[]): Map<string, Finding[]> {
	return groupBy(findings.filter(isSerious), (it) => `${it.rule.code} ${severityOf(it)}`);
}

function placeOf({ report: { at } }: Finding): string | number {
	return at instanceof JsonNode ? at.pointer : at.start;
}
