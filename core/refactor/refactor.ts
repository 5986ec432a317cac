import { RigDocument } from "../document/rig-document";
import type { Intent, IntentResult, Refactoring } from "../protocol/intents";
import type { Rig } from "../rig/rig";
import { messageOf, severityOf } from "../rules/check-rig";
import { type Finding, findFaults } from "../rules/findings";
import { applyEdits } from "../text/apply-edits";
import { insertBone } from "./bones/insert-bone";
import { moveBone } from "./bones/move-bone";
import { isError, mendFirst, repeatInTheWay } from "./broken-at";
import { deletePart } from "./delete/delete-part";
import { addVertex } from "./mesh/add-vertex";
import { removeVertex } from "./mesh/remove-vertex";
import { editPicture } from "./picture/edit-picture";
import { retime } from "./retime/retime";
import { insertSlot } from "./slots/insert-slot";
import { moveSlot } from "./slots/move-slot";
import { upgrade } from "./upgrade/upgrade";

/** The text edits that do what an intent asks, or the reason why there are none. The rig is left as it is. */
export function refactor(rig: Rig, intent: Intent): IntentResult {
	const [fault] = rig.json.errors;
	if (fault) return mendFirst(rig, fault, fault.message);
	if (rig.header.basis === "too-old" || rig.header.basis === "too-new") {
		return {
			refusal: `Rigscope edits Spine 3.8 to 4.3, and this file is ${rig.header.basis === "too-old" ? "older" : "newer"}.`,
		};
	}
	const result = plan(rig, intent);
	if ("refusal" in result || result.edits.length === 0) return result;
	return repeatInTheWay(rig, result.edits) ?? vetted(rig, result);
}

function plan(rig: Rig, intent: Intent): IntentResult {
	switch (intent.kind) {
		case "upgrade":
			return upgrade(rig, intent);
		case "retime":
			return retime(rig, intent);
		case "addVertex":
			return addVertex(rig, intent);
		case "removeVertex":
			return removeVertex(rig, intent);
		case "insertBone":
			return insertBone(rig, intent);
		case "moveBone":
			return moveBone(rig, intent);
		case "insertSlot":
			return insertSlot(rig, intent);
		case "moveSlot":
			return moveSlot(rig, intent);
		case "delete":
			return deletePart(rig, intent);
		default:
			return editPicture(rig, intent);
	}
}

/** Checks the rig that the edits would leave. A new error refuses them, and a new warning is told beforehand. */
function vetted(rig: Rig, refactoring: Refactoring): IntentResult {
	const edited = new RigDocument(applyEdits(rig.json.source.toString(), refactoring.edits)).rig;
	const added = addedFindings(findFaults(rig, {}), findFaults(edited, {}));
	const error = added.find(isError);
	if (error) return { refusal: `That would break the rig. ${messageOf(error.report)}` };
	const warnings = added.map(({ report }) => `This leaves a warning. ${messageOf(report)}`);
	return { ...refactoring, sideEffects: [...refactoring.sideEffects, ...warnings] };
}

/** One for each rule that finds more than it did. Places and numbers shift in an edit, so only the counts compare. */
function addedFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
	const kindOf = (finding: Finding): string => `${finding.rule.code} ${severityOf(finding)}`;
	const known = new Map<string, number>();
	for (const finding of before) known.set(kindOf(finding), (known.get(kindOf(finding)) ?? 0) + 1);
	return after.filter((finding) => {
		const left = known.get(kindOf(finding)) ?? 0;
		known.set(kindOf(finding), left - 1);
		return left === 0 && severityOf(finding) !== "hint";
	});
}
