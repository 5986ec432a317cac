import type { BoneChange } from "../../../core/protocol/picture-intents";
import type { Frame, FrameBone } from "../../../runtime/frame";
import { type Gesture, panTool } from "../../stage/gestures";
import { drawBones } from "../../stage/overlays/bones";
import type { Pen } from "../../stage/overlays/pen";
import { dots, polygons } from "../../stage/overlays/shapes";
import { pick } from "../../stage/pick";
import type { RigSession } from "../../state/rig-session";
import { type Point, toWorld } from "../../state/viewport";
import { boneDrag, gripAt, gripsOf, RING_RADIUS } from "./drag-geometry";
import type { Editor } from "./editor";
import { type IntentMaker, PictureEdit } from "./picture-edit";

export function changeBone({ name }: FrameBone, change: BoneChange): IntentMaker {
	return ({ at, pose }) => ({ kind: "dragBone", at, bone: name, change, pose });
}

/** A click chooses a bone. Only its grips edit, and a drag from anywhere else pans. */
export function boneTool(editor: Editor, start: Point, { shiftKey }: PointerEvent): Gesture {
	const { session } = editor;
	const { viewport } = session.camera;
	const bone = editor.bone.value;
	const grip = bone && gripAt(viewport.value, bone, start);
	if (!bone || !grip) return { ...panTool(session.camera, start), click: (at) => chooseBoneAt(session, at) };
	const [edit, changeAt] = [new PictureEdit(editor), boneDrag(bone, grip, toWorld(viewport.value, start), shiftKey)];
	const dragTo = (to: Point): IntentMaker => changeBone(bone, changeAt(toWorld(viewport.value, to)));
	return {
		drag: (to) => edit.show(dragTo(to)),
		drop: (to) => void edit.commit(dragTo(to)),
		click(at: Point): void {
			edit.cancel();
			if (grip !== "translate") chooseBoneAt(session, at);
		},
		cancel: () => edit.cancel(),
	};
}

export function drawBoneTool(editor: Editor, pen: Pen, { bones }: Frame): void {
	drawBones(pen, bones, pen.theme.mesh);
	const bone = editor.bone.value;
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
function chooseBoneAt(session: RigSession, at: Point): void {
	const frame = session.picture.value?.frame;
	if (!frame) return;
	const bones = frame.bones.filter(({ active }) => active);
	const picked = pick(session, { frame, bones, marked: [] }, at);
	const bone = picked && ("bone" in picked ? picked.bone : frame.bones[picked.slot.bone]);
	session.cursor.selectedBone.value = bone?.name ?? null;
}
