import type { Vector } from "../../../core/protocol/picture-intents";
import { keyName } from "../../controls/key-name";
import { changeBone } from "./bone-tool";
import type { Editor } from "./editor";
import { type IntentMaker, PictureEdit } from "./picture-edit";
import { vertexMover } from "./vertex-tool";

/** Nudges that follow each other within this time are one edit, and so one undo step. */
const NUDGE_PAUSE_MS = 500;

const ARROWS = new Map<string, Vector>([
	["ArrowLeft", { x: -1, y: 0 }],
	["ArrowRight", { x: 1, y: 0 }],
	["ArrowUp", { x: 0, y: 1 }],
	["ArrowDown", { x: 0, y: -1 }],
]);

type Mover = (by: Vector) => IntentMaker;

/** The keys of editing, which come before the panel's shortcuts. Undo and redo work with editing off too. */
export function listenForEditingKeys(editor: Editor): void {
	let run: { readonly edit: PictureEdit; readonly move: Mover; readonly by: Vector } | undefined;
	let timer: number | undefined;
	const { ended } = editor.session;
	document.addEventListener("keydown", onKey, { capture: true, signal: ended });
	document.addEventListener("pointerdown", finishNudging, { capture: true, signal: ended });
	window.addEventListener("blur", finishNudging, { signal: ended });

	function onKey(event: KeyboardEvent): void {
		const step = historyStepOf(event);
		if (step) {
			finishNudging();
			// VS Code would undo in the rig's text too, even for a field that has a history of its own.
			event.stopPropagation();
			if (isIn(event, ".text-field")) return;
			void editor.stepHistory(step);
		} else if (!editor.isOn.value || !takesKey(event)) return;
		event.preventDefault();
		event.stopPropagation();
	}

	function takesKey(event: KeyboardEvent): boolean {
		const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
		const isOnStage = isIn(event, ".stage") && editor.isOnStage.value;
		const arrow = ARROWS.get(key);
		if (key === "Escape") return editor.cancelEdit() || (isOnStage && deselect(editor));
		if (arrow && isOnStage && !(ctrlKey || metaKey || altKey)) {
			const units = shiftKey ? 10 : 1;
			return nudge({ x: arrow.x * units, y: arrow.y * units });
		}
		if (key !== "Shift") finishNudging();
		return false;
	}

	/** Moves what is selected by a step in the world. False when nothing is. */
	function nudge(step: Vector): boolean {
		const move = run?.move ?? selectionMover(editor);
		if (!move) return false;
		const { edit, by } = run ?? { edit: new PictureEdit(editor, forgetRun), by: { x: 0, y: 0 } };
		run = { edit, move, by: { x: by.x + step.x, y: by.y + step.y } };
		edit.show(move(run.by));
		window.clearTimeout(timer);
		timer = window.setTimeout(finishNudging, NUDGE_PAUSE_MS);
		return true;
	}

	function finishNudging(): void {
		void run?.edit.commit(run.move(run.by));
		forgetRun();
	}

	function forgetRun(): void {
		window.clearTimeout(timer);
		run = undefined;
	}
}

function historyStepOf(event: KeyboardEvent): "undo" | "redo" | undefined {
	const { shiftKey, ctrlKey, metaKey, altKey } = event;
	const letter = (ctrlKey || metaKey) && !altKey ? keyName(event) : "";
	if (letter === "Z") return shiftKey ? "redo" : "undo";
	return letter === "Y" ? "redo" : undefined;
}

function isIn({ target }: Event, selector: string): boolean {
	return target instanceof Element && target.matches(selector);
}

function selectionMover(editor: Editor): Mover | undefined {
	const [bone, slot] = [editor.bone.value, editor.slot.value];
	if (editor.target.value === "bones") return bone && ((translate) => changeBone(bone, { translate }));
	return slot && editor.vertices.value.length > 0 ? vertexMover(editor, slot) : undefined;
}

/** False when nothing was selected. */
function deselect(editor: Editor): boolean {
	const { selectedBone } = editor.session.cursor;
	const ofBones = editor.target.value === "bones";
	const hadSelection = ofBones ? selectedBone.value !== null : editor.vertices.value.length > 0;
	if (ofBones) selectedBone.value = null;
	else editor.selectVertices([]);
	return hadSelection;
}
