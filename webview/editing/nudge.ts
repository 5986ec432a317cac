import type { Vector } from "../../core/protocol/picture-intents";
import { changeBone, editedBone } from "./bone-tool";
import { stageTarget } from "./mode";
import { type IntentMaker, PendingEdit } from "./pending-edit";
import { editedSlot, selectedVertices, vertexMover } from "./vertex-tool";

/** Presses that follow each other within this time are one edit, and so one undo step. */
const PAUSE_MS = 500;

interface Run {
	readonly edit: PendingEdit;
	readonly move: (by: Vector) => IntentMaker;
	readonly by: Vector;
}

let run: Run | undefined;
let timer: number | undefined;

/** Moves what is selected by a step in the world. False when nothing is. */
export function nudge(step: Vector): boolean {
	const move = run?.move ?? selectionMover();
	if (!move) return false;
	const { edit, by } = run ?? { edit: new PendingEdit(forgetRun), by: { x: 0, y: 0 } };
	run = { edit, move, by: { x: by.x + step.x, y: by.y + step.y } };
	edit.show(move(run.by));
	window.clearTimeout(timer);
	timer = window.setTimeout(finishNudging, PAUSE_MS);
	return true;
}

export function finishNudging(): void {
	void run?.edit.commit(run.move(run.by));
	forgetRun();
}

function forgetRun(): void {
	window.clearTimeout(timer);
	run = undefined;
}

function selectionMover(): Run["move"] | undefined {
	const [bone, slot] = [editedBone.value, editedSlot.value];
	if (stageTarget.value === "bones") return bone && ((translate) => changeBone(bone, { translate }));
	return slot && selectedVertices.value.length > 0 ? vertexMover(slot) : undefined;
}
