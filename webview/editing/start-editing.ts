import { effect, untracked } from "@preact/signals";
import type { Vector } from "../../core/protocol/picture-intents";
import { callHost } from "../host";
import { selectedBone } from "../state/highlight";
import { fps, seek, timelines } from "../state/playback";
import { animation, playing, time } from "../state/selection";
import { subject } from "../state/subject";
import { isEditingStage } from "./edit-tool";
import { pictureCaughtUp, spentVersion, textVersion } from "./footing";
import { keyTimeNear, timeToWrite } from "./key-times";
import { editing, stageTarget } from "./mode";
import { finishNudging, nudge } from "./nudge";
import { PendingEdit, sayRefused } from "./pending-edit";
import { chosenSlot, selectedVertices, selectVertices } from "./vertex-tool";
import { keepWrittenTimelines } from "./written-timelines";

export function startEditing(): void {
	document.addEventListener("keydown", onKey, { capture: true });
	document.addEventListener("pointerdown", finishNudging, { capture: true });
	window.addEventListener("blur", finishNudging);
	followCursor();
	keepWrittenTimelines();
	keepPlayheadOnKeys();
	effect(() => {
		if (textVersion.value !== spentVersion.peek()) spentVersion.value = null;
	});
	// An edit is for the moment at which it was begun.
	effect(() => {
		const isOn = editing.value;
		animation.value;
		if (!isOn) sayRefused(undefined);
		untracked(PendingEdit.cancelCurrent);
	});
}

export async function stepHistory(step: "undo" | "redo"): Promise<void> {
	PendingEdit.cancelCurrent();
	if (spentVersion.value !== null) await pictureCaughtUp();
	await callHost("stepHistory", step);
}

const ARROWS = new Map<string, Vector>([
	["ArrowLeft", { x: -1, y: 0 }],
	["ArrowRight", { x: 1, y: 0 }],
	["ArrowUp", { x: 0, y: 1 }],
	["ArrowDown", { x: 0, y: -1 }],
]);

function onKey(event: KeyboardEvent): void {
	if (!editing.value || !takesKey(event)) return;
	event.preventDefault();
	event.stopPropagation();
}

function takesKey({ key, shiftKey, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
	const isIn = (selector: string): boolean => target instanceof Element && target.matches(selector);
	const isOnStage = isIn(".stage") && isEditingStage();
	const arrow = ARROWS.get(key);
	if (key === "Escape") return PendingEdit.cancelCurrent() || (isOnStage && deselect());
	if (arrow && isOnStage && !(ctrlKey || metaKey || altKey)) {
		const units = shiftKey ? 10 : 1;
		return nudge({ x: arrow.x * units, y: arrow.y * units });
	}
	if (key !== "Shift") finishNudging();
	const letter = (ctrlKey || metaKey) && !altKey ? key.toLowerCase() : "";
	if ((letter !== "z" && letter !== "y") || isIn(".text-field")) return false;
	void stepHistory(letter === "y" || shiftKey ? "redo" : "undo");
	return true;
}

/** False when nothing was selected. */
function deselect(): boolean {
	const ofBones = stageTarget.value === "bones";
	const hadSelection = ofBones ? selectedBone.value !== null : selectedVertices.value.length > 0;
	if (ofBones) selectedBone.value = null;
	else selectVertices([]);
	return hadSelection;
}

/** The subject is sent anew after every edit, which must not undo a choice that was made on the stage. */
function followCursor(): void {
	let last: string | undefined;
	effect(() => {
		const slot = subject.value?.attachment?.slot ?? subject.value?.slot;
		if (slot !== undefined && slot !== last) chosenSlot.value = slot;
		last = slot;
	});
}

/** A pause stops between frames, and a step can end a hair beside a key. A key written there would be a slip. */
function keepPlayheadOnKeys(): void {
	let wasFree = true;
	effect(() => {
		const isFree = !editing.value || playing.value;
		const justStopped = wasFree && !isFree;
		wasFree = isFree;
		if (isFree) return;
		const [seconds, rows] = [time.value, timelines.peek()];
		untracked(() => {
			const isOnKey = rows.some(({ keyTimes }) => keyTimes.includes(seconds));
			const frame = timeToWrite(Math.round(seconds * fps.value) / fps.value, fps.value, rows);
			const wanted = isOnKey ? seconds : (keyTimeNear(seconds, rows) ?? (justStopped ? frame : seconds));
			if (justStopped || wanted !== seconds) seek(wanted);
		});
	});
}
