import { computed, signal } from "@preact/signals";
import type { Vector } from "../../core/protocol/picture-intents";
import type { Subject } from "../../core/protocol/subject";
import { addressOf, type FrameSlot } from "../../runtime/frame";
import { type Gesture, panTool } from "../stage/gestures";
import type { Pen } from "../stage/overlays/pen";
import { dots, hullOf, pointsAt, polygons, trianglesOf } from "../stage/overlays/shapes";
import { pickAt } from "../stage/pointing";
import { type Point, screenPoints, toWorld } from "../stage/viewport";
import { viewport } from "../state/camera";
import { picture } from "../state/picture";
import { perRig } from "../state/remembered";
import { toggled } from "../state/toggled";
import { type Box, between, isInBox, nearestPoint } from "./drag-geometry";
import { type IntentMaker, PendingEdit } from "./pending-edit";

export const NEEDS_ANIMATION = "Pick an animation first: this is written as a key.";

export const chosenSlot = perRig<string | null>(null);

/** `of` names the attachment, since the slot may come to show another. */
const selection = perRig<{ readonly of: string; readonly vertices: readonly number[] } | null>(null);
const box = signal<Box | null>(null);

/** The slot whose vertices can be dragged. */
export const editedSlot = computed((): FrameSlot | undefined =>
	picture.value?.frame.slots.find((slot) => slot.name === chosenSlot.value && canDeform(slot)),
);

export const selectedVertices = computed((): readonly number[] => {
	const [slot, selected] = [editedSlot.value, selection.value];
	if (!slot || selected?.of !== JSON.stringify(addressOf(slot))) return [];
	return selected.vertices.filter((vertex) => vertex * 2 < slot.vertices.length);
});

export function canDeform({ kind }: FrameSlot): boolean {
	return kind !== "region" && kind !== "point";
}

export function selectVertices(vertices: readonly number[]): void {
	const slot = editedSlot.value;
	selection.value = slot ? { of: JSON.stringify(addressOf(slot)), vertices } : null;
}

/** Moves the vertices that are selected now. */
export function vertexMover(slot: FrameSlot): (by: Vector) => IntentMaker {
	const [attachment, vertices] = [addressOf(slot), selectedVertices.value];
	return (by) =>
		({ at, pose }) =>
			at ? { kind: "dragVertices", at, attachment, vertices, by, pose } : NEEDS_ANIMATION;
}

/** A drag moves the vertex that it starts on, with the rest of the selection. From anywhere else it draws a box. */
export function vertexTool(start: Point, { shiftKey }: PointerEvent): Gesture {
	const slot = editedSlot.value;
	if (!slot) return { ...panTool(start), click: chooseSlotAt };
	const points = screenPoints(viewport.value, slot.vertices);
	const vertex = nearestPoint(points, start);
	if (vertex < 0) return boxGesture(start, points, shiftKey ? selectedVertices.value : []);

	const before = selectedVertices.value;
	if (!before.includes(vertex)) selectVertices(shiftKey ? [...before, vertex] : [vertex]);
	const [edit, move, from] = [new PendingEdit(), vertexMover(slot), toWorld(viewport.value, start)];
	const moveTo = (to: Point): IntentMaker => move(between(from, toWorld(viewport.value, to)));
	return {
		drag: (to) => edit.show(moveTo(to)),
		drop: (to) => void edit.commit(moveTo(to)),
		click(): void {
			edit.cancel();
			selectVertices(shiftKey ? toggled(before, vertex) : [vertex]);
		},
		cancel: () => edit.cancel(),
	};
}

export function drawVertexTool(pen: Pen, subject: Subject | null): void {
	const slot = editedSlot.value;
	if (!slot) return;
	const { focus, moved, cursor } = pen.theme;
	const points = pen.project(slot.vertices);
	pen.stroke(trianglesOf(slot, points), { color: focus, opacity: 0.45 });
	if (slot.kind !== "path") pen.stroke(hullOf(slot, points), { color: focus, halo: true });
	pen.mark(dots(points, 2.5), focus);
	const keyed = subject?.attachment?.slot === slot.name ? subject.movedVertices : undefined;
	pen.mark(dots(pointsAt(points, keyed ?? []), 2.75), moved);
	pen.mark(dots(pointsAt(points, selectedVertices.value), 4), cursor);
	if (!box.value) return;
	const [one, other] = box.value;
	const outline = polygons([[one, { x: one.x, y: other.y }, other, { x: other.x, y: one.y }]]);
	pen.fill(outline, focus, 0.12);
	pen.stroke(outline, { color: focus, dash: [4, 3] });
}

function boxGesture(start: Point, points: readonly Point[], kept: readonly number[]): Gesture {
	const before = selectedVertices.value;
	const close = (): void => {
		box.value = null;
	};
	return {
		drag(to: Point): void {
			box.value = [start, to];
			const boxed = points.flatMap((point, vertex) => (isInBox([start, to], point) ? vertex : []));
			selectVertices([...new Set([...kept, ...boxed])]);
		},
		drop: close,
		click(at: Point): void {
			selectVertices(kept);
			chooseSlotAt(at);
		},
		cancel(): void {
			close();
			selectVertices(before);
		},
	};
}

function chooseSlotAt(at: Point): void {
	const picked = pickAt(at);
	if (picked && "slot" in picked) chosenSlot.value = picked.slot.name;
}
