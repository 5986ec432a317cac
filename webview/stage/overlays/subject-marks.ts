import type { Subject } from "../../../core/protocol/subject";
import type { FrameSlot } from "../../../runtime/frame";
import { type Picture, subjectSlot } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import type { Point } from "../../state/viewport";
import { drawBones } from "./bones";
import type { Pen } from "./pen";
import { curveOf } from "./rig-aids";
import { dots, hullOf, pointsAt, polygons, trianglesOf } from "./shapes";

/** Marks what the cursor is on, and what the mouse rests on in the text. */
export function drawSubjectMarks(pen: Pen, picture: Picture, { cursor }: RigSession): void {
	if (picture.subject) drawSubject(pen, picture, picture.subject);
	const hovered = cursor.hovered.value;
	if (!hovered) return;
	const bones = picture.frame.bones.filter((bone) => bone.name === hovered.bone);
	drawBones(pen, bones, pen.theme.cursor);
	const slot = subjectSlot({ ...picture, subject: hovered });
	if (slot && slot.key === hovered.attachment?.key) drawCursor(pen, hovered, pen.project(slot.vertices));
}

function drawSubject(pen: Pen, picture: Picture, subject: Subject): void {
	const { frame, focus } = picture;
	const bones = frame.bones.filter((bone) => bone.name === subject.bone);
	drawBones(pen, bones, pen.theme.cursor);

	const slot = subjectSlot(picture);
	if (!slot) return;
	const points = pen.project(slot.vertices);
	const isDeform = subject.timeline?.kind === "deform";
	const undeformed = isDeform && focus ? pen.project(focus.undeformed) : [];
	pen.stroke(outlineOf(slot, undeformed), { color: pen.theme.ink, dash: [4, 4], opacity: 0.8, halo: true });
	drawOutline(pen, slot, points, isDeform || (subject.attachment !== undefined && !subject.timeline));
	drawMoves(pen, subject.movedVertices ?? [], undeformed, points);
	drawCursor(pen, subject, points);
}

function drawOutline(pen: Pen, slot: FrameSlot, points: readonly Point[], withTriangles: boolean): void {
	const color = pen.theme.focus;
	if (withTriangles && slot.kind === "mesh") pen.stroke(trianglesOf(slot, points), { color, opacity: 0.45 });
	pen.stroke(outlineOf(slot, points), { color, width: 1.5, halo: true });
	if (withTriangles) pen.fill(dots(points, 1.5), color);
}

function outlineOf(slot: FrameSlot, points: readonly Point[]): Path2D {
	if (slot.kind === "point") return dots(points, 5);
	return slot.kind === "path" ? curveOf(points, slot.closed ?? false) : hullOf(slot, points);
}

function drawMoves(pen: Pen, moved: readonly number[], from: readonly Point[], to: readonly Point[]): void {
	const trails = moved.map((vertex) => [...pointsAt(from, [vertex]), ...pointsAt(to, [vertex])]);
	pen.stroke(polygons(trails), { color: pen.theme.moved, opacity: 0.9 });
	pen.mark(dots(pointsAt(to, moved), 2.75), pen.theme.moved);
}

function drawCursor(pen: Pen, { vertex, corners = [] }: Subject, points: readonly Point[]): void {
	const color = pen.theme.cursor;
	const shape = polygons([pointsAt(points, corners)]);
	pen.fill(shape, color, 0.3);
	pen.stroke(shape, { color, width: 2 });

	const point = vertex === undefined ? undefined : points[vertex];
	if (!point) return;
	pen.stroke(dots([point], 8), { color, width: 2, halo: true });
	pen.mark(dots([point], 3.5), color);
	pen.label(String(vertex), { x: point.x + 10, y: point.y - 9 });
}
