import { computed } from "@preact/signals";
import type { BoneChange } from "../../core/protocol/picture-intents";
import type { Frame, FrameBone } from "../../runtime/frame";
import { type Gesture, panTool } from "../stage/gestures";
import { drawBones } from "../stage/overlays/bones";
import type { Pen } from "../stage/overlays/pen";
import { dots, polygons } from "../stage/overlays/shapes";
import { pick } from "../stage/pick";
import { slotCovers } from "../stage/slot-covers";
import { type Point, toWorld } from "../stage/viewport";
import { viewport } from "../state/camera";
import { selectedBone } from "../state/highlight";
import { picture } from "../state/picture";
import { boneDrag, gripAt, gripsOf, RING_RADIUS } from "./drag-geometry";
import { type IntentMaker, PendingEdit } from "./pending-edit";

export const editedBone = computed((): FrameBone | undefined =>
	picture.value?.frame.bones.find(({ name, active }) => active && name === selectedBone.value),
);

export function changeBone({ name }: FrameBone, change: BoneChange): IntentMaker {
	return ({ at, pose }) => ({ kind: "dragBone", at, bone: name, change, pose });
}

/** A click chooses a bone. Only its grips edit, and a drag from anywhere else pans. */
export function boneTool(start: Point, { shiftKey }: PointerEvent): Gesture {
	const bone = editedBone.value;
	const grip = bone && gripAt(viewport.value, bone, start);
	if (!bone || !grip) return { ...panTool(start), click: chooseBoneAt };
	const [edit, changeAt] = [new PendingEdit(), boneDrag(bone, grip, toWorld(viewport.value, start), shiftKey)];
	const dragTo = (to: Point): IntentMaker => changeBone(bone, changeAt(toWorld(viewport.value, to)));
	return {
		drag: (to) => edit.show(dragTo(to)),
		drop: (to) => void edit.commit(dragTo(to)),
		click(at: Point): void {
			edit.cancel();
			if (grip !== "translate") chooseBoneAt(at);
		},
		cancel: () => edit.cancel(),
	};
}

export function drawBoneTool(pen: Pen, { bones }: Frame): void {
	drawBones(pen, bones, pen.theme.mesh);
	const bone = editedBone.value;
	if (!bone) return;
	const color = pen.theme.cursor;
	const { translate: joint, scaleX, scaleY } = gripsOf(pen.viewport, bone);
	drawBones(pen, [bone], color);
	pen.stroke(dots([joint], RING_RADIUS), { color, width: 2, halo: true });
	for (const [axis, grip] of Object.entries({ x: scaleX, y: scaleY })) {
		const square = new Path2D();
		square.rect(grip.x - 4, grip.y - 4, 8, 8);
		pen.stroke(polygons([[joint, grip]]), { color, dash: [2, 3] });
		pen.mark(square, color);
		pen.label(axis, { x: grip.x + 7, y: grip.y - 5 });
	}
	pen.mark(dots([joint], 6), color);
}

/** A click on the art chooses the bone of its slot. */
function chooseBoneAt(at: Point): void {
	const frame = picture.value?.frame;
	if (!frame) return;
	const bones = frame.bones.filter(({ active }) => active);
	const picked = pick({ frame, bones, marked: [], covers: slotCovers }, viewport.value, at);
	const bone = picked && ("bone" in picked ? picked.bone : frame.bones[picked.slot.bone]);
	selectedBone.value = bone?.name ?? null;
}
