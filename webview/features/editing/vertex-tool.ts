import type { Vector } from "../../../core/protocol/picture-intents";
import type { Subject } from "../../../core/protocol/subject";
import { addressOf, type FrameSlot } from "../../../runtime/frame";
import { type Gesture, panTool } from "../../stage/gestures";
import type { Pen } from "../../stage/overlays/pen";
import { dots, hullOf, pointsAt, polygons, trianglesOf } from "../../stage/overlays/shapes";
import { pickAt } from "../../stage/pointing";
import { toggled } from "../../state/toggled";
import { type Point, screenPoints, toWorld } from "../../state/viewport";
import { between, isInBox, nearestPoint } from "./drag-geometry";
import type { Editor } from "./editor";
import { type IntentMaker, NEEDS_ANIMATION, PictureEdit } from "./picture-edit";

/** Moves the vertices that are selected now. */
export function vertexMover(editor: Editor, slot: FrameSlot): (by: Vector) => IntentMaker {
	const [attachment, vertices] = [addressOf(slot), editor.vertices.value];
	return (by) =>
		({ at, pose }) =>
			at ? { kind: "dragVertices", at, attachment, vertices, by, pose } : NEEDS_ANIMATION;
}

/** A drag moves the vertex that it starts on, with the rest of the selection. From anywhere else it draws a box. */
export function vertexTool(editor: Editor, start: Point, { shiftKey }: PointerEvent): Gesture {
	const { camera } = editor.session;
	const slot = editor.slot.value;
	if (!slot) return { ...panTool(camera, start), click: (at) => chooseSlotAt(editor, at) };
	const points = screenPoints(camera.viewport.value, slot.vertices);
	const vertex = nearestPoint(points, start);
	if (vertex < 0) return boxGesture(editor, start, points, shiftKey ? editor.vertices.value : []);

	const before = editor.vertices.value;
	if (!before.includes(vertex)) editor.selectVertices(shiftKey ? [...before, vertex] : [vertex]);
	const [edit, move, from] = [
		new PictureEdit(editor),
		vertexMover(editor, slot),
		toWorld(camera.viewport.value, start),
	];
	const moveTo = (to: Point): IntentMaker => move(between(from, toWorld(camera.viewport.value, to)));
	return {
		drag: (to) => edit.show(moveTo(to)),
		drop: (to) => void edit.commit(moveTo(to)),
		click(): void {
			edit.cancel();
			editor.selectVertices(shiftKey ? toggled(before, vertex) : [vertex]);
		},
		cancel: () => edit.cancel(),
	};
}

export function drawVertexTool(editor: Editor, pen: Pen, subject: Subject | null): void {
	const slot = editor.slot.value;
	if (!slot) return;
	const { focus, moved, cursor } = pen.theme;
	const points = pen.project(slot.vertices);
	pen.stroke(trianglesOf(slot, points), { color: focus, opacity: 0.45 });
	if (slot.kind !== "path") pen.stroke(hullOf(slot, points), { color: focus, halo: true });
	pen.mark(dots(points, 2.5), focus);
	const keyed = subject?.attachment?.slot === slot.name ? subject.movedVertices : undefined;
	pen.mark(dots(pointsAt(points, keyed ?? []), 2.75), moved);
	pen.mark(dots(pointsAt(points, editor.vertices.value), 4), cursor);
	if (!editor.box.value) return;
	const [one, other] = editor.box.value;
	const outline = polygons([[one, { x: one.x, y: other.y }, other, { x: other.x, y: one.y }]]);
	pen.fill(outline, focus, 0.12);
	pen.stroke(outline, { color: focus, dash: [4, 3] });
}

function boxGesture(editor: Editor, start: Point, points: readonly Point[], kept: readonly number[]): Gesture {
	const before = editor.vertices.value;
	const close = (): void => {
		editor.box.value = null;
	};
	return {
		drag(to: Point): void {
			editor.box.value = [start, to];
			const boxed = points.flatMap((point, vertex) => (isInBox([start, to], point) ? vertex : []));
			editor.selectVertices([...new Set([...kept, ...boxed])]);
		},
		drop: close,
		click(at: Point): void {
			editor.selectVertices(kept);
			chooseSlotAt(editor, at);
		},
		cancel(): void {
			close();
			editor.selectVertices(before);
		},
	};
}

function chooseSlotAt(editor: Editor, at: Point): void {
	const picked = pickAt(editor.session, at);
	if (picked && "slot" in picked) editor.chosenSlot.value = picked.slot.name;
}
