import type { Intent, IntentResult } from "../protocol/intents";
import { NEWEST_VERSION, OLDEST_VERSION } from "../protocol/version";
import type { Rig } from "../rig/rig";
import { insertBone } from "./bones/insert-bone";
import { moveBone } from "./bones/move-bone";
import { mendFirst, repeatInTheWay } from "./broken-at";
import { deletePart } from "./delete/delete-part";
import { addVertex } from "./mesh/add-vertex";
import { removeVertex } from "./mesh/remove-vertex";
import { editPicture } from "./picture/edit-picture";
import { retime } from "./retime/retime";
import { insertSlot } from "./slots/insert-slot";
import { moveSlot } from "./slots/move-slot";
import { runAtOnce, type Staged } from "./staged";
import { upgrade } from "./upgrade/upgrade";
import { vet } from "./vet";

/** The text edits that do what an intent asks, or the reason why there are none. The rig is left as it is. */
export function refactor(rig: Rig, intent: Intent): IntentResult {
	return runAtOnce(refactorInStages(rig, intent));
}

export function* refactorInStages(rig: Rig, intent: Intent): Staged<IntentResult> {
	const [fault] = rig.json.errors;
	if (fault) return mendFirst(rig, fault, fault.message);
	if (rig.header.basis === "too-old" || rig.header.basis === "too-new") {
		return {
			refusal: `Rigscope edits Spine ${OLDEST_VERSION} to ${NEWEST_VERSION}, and this file is ${rig.header.basis === "too-old" ? "older" : "newer"}.`,
		};
	}
	const result = yield* plan(rig, intent);
	if ("refusal" in result || result.edits.length === 0) return result;
	yield;
	return repeatInTheWay(rig, result.edits) ?? (yield* vet(rig, result));
}

function* plan(rig: Rig, intent: Intent): Staged<IntentResult> {
	switch (intent.kind) {
		case "upgrade":
			return yield* upgrade(rig, intent);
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
			return yield* deletePart(rig, intent);
		default:
			return editPicture(rig, intent);
	}
}
