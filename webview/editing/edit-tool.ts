import type { Gesture } from "../stage/gestures";
import type { Pen } from "../stage/overlays/pen";
import type { Point } from "../stage/viewport";
import type { Picture } from "../state/picture";
import { playing } from "../state/selection";
import { boneTool, drawBoneTool } from "./bone-tool";
import { editing, stageTarget } from "./mode";
import { drawVertexTool, vertexTool } from "./vertex-tool";

/** The middle button, or Alt, leaves the press to the tool that pans. */
export function editTool(at: Point, event: PointerEvent): Gesture | undefined {
	if (!isEditingStage() || event.button !== 0 || event.altKey) return undefined;
	return stageTarget.value === "vertices" ? vertexTool(at, event) : boneTool(at, event);
}

export function drawEditing(pen: Pen, { frame, subject }: Picture): void {
	if (!isEditingStage()) return;
	if (stageTarget.value === "vertices") drawVertexTool(pen, subject);
	else drawBoneTool(pen, frame);
}

/** Nobody can aim at what is moving. */
export function isEditingStage(): boolean {
	return editing.value && !playing.value;
}
