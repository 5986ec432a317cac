import { isVisibleSurface } from "../../../runtime/drawing/bounds";
import type { Frame, FrameSlot } from "../../../runtime/frame";
import { type Picture, subjectSlot } from "../../state/picture";
import type { RigSession } from "../../state/rig-session";
import type { ViewOptions } from "../../state/view-options";
import { type Point, toScreen } from "../../state/viewport";
import { boneEnds, drawBones } from "./bones";
import type { Pen } from "./pen";
import { dots, hullOf, pointsAt, polygons, trianglesOf } from "./shapes";

/** The overlays of the view menu that need nothing but the frame. */
export function drawRigAids(pen: Pen, picture: Picture, { options }: RigSession): void {
	const { frame } = picture;
	for (const slot of frame.slots) drawSlotAids(pen, slot, options);
	if (options.shows("bones") || options.shows("weights")) drawBones(pen, frame.bones, pen.theme.bone);
	if (options.shows("targets")) drawTargets(pen, frame);
	if (options.shows("vertexNumbers")) drawVertexNumbers(pen, picture);
}

function drawSlotAids(pen: Pen, slot: FrameSlot, options: ViewOptions): void {
	const { theme } = pen;
	const points = (): Point[] => pen.project(slot.vertices);
	const outline = (color: string, dash?: number[]): void =>
		pen.stroke(hullOf(slot, points()), { color, dash, halo: true });
	switch (slot.kind) {
		case "region":
			if (options.shows("regions") && isVisibleSurface(slot)) outline(theme.focus);
			break;
		case "mesh":
			if (!isVisibleSurface(slot)) break;
			if (options.shows("triangles")) pen.stroke(trianglesOf(slot, points()), { color: theme.mesh, opacity: 0.7 });
			if (options.shows("hulls")) outline(theme.mesh);
			break;
		case "boundingbox":
			if (options.shows("boundingBoxes")) outline(theme.bone);
			break;
		case "clipping":
			if (options.shows("clipping")) outline(theme.problem, [6, 3]);
			break;
		case "path":
			if (options.shows("paths")) drawPath(pen, points(), slot.closed ?? false);
			break;
		case "point":
			if (options.shows("points")) drawPoint(pen, points(), slot.rotation ?? 0);
	}
}

/** A path's vertices come in threes: a knot between its two handles. */
export function curveOf(points: readonly Point[], closed: boolean): Path2D {
	const curve = new Path2D();
	for (let knot = 1; knot < points.length - (closed ? 0 : 3); knot += 3) {
		const indices = [0, 1, 2, 3].map((step) => (knot + step) % points.length);
		const [from, out, into, to] = pointsAt(points, indices);
		if (!from || !out || !into || !to) continue;
		curve.moveTo(from.x, from.y);
		curve.bezierCurveTo(out.x, out.y, into.x, into.y, to.x, to.y);
	}
	return curve;
}

function drawPath(pen: Pen, points: readonly Point[], closed: boolean): void {
	const color = pen.theme.guide;
	const handles = points.flatMap((point, index) =>
		index % 3 === 1 ? [index - 1, index + 1].map((handle) => [point, ...pointsAt(points, [handle])]) : [],
	);
	pen.stroke(polygons(handles), { color, opacity: 0.5 });
	pen.stroke(curveOf(points, closed), { color, width: 1.5, halo: true });
	const knots = points.filter((_, index) => index % 3 === 1);
	pen.mark(dots(knots, 2.5), color);
}

function drawPoint(pen: Pen, [point]: readonly Point[], degrees: number): void {
	if (!point) return;
	const radians = (degrees * Math.PI) / 180;
	const tip = { x: point.x + 16 * Math.cos(radians), y: point.y - 16 * Math.sin(radians) };
	pen.stroke(polygons([[point, tip]]), { color: pen.theme.guide, width: 1.5, halo: true });
	pen.mark(dots([point], 4), pen.theme.guide);
}

function drawTargets(pen: Pen, { bones, constraints }: Frame): void {
	const color = pen.theme.guide;
	for (const constraint of constraints) {
		const target = bones[constraint.target ?? -1];
		if (!target) continue;
		const at = toScreen(pen.viewport, target);
		const last = bones[constraint.bones.at(-1) ?? -1];
		const from = last && boneEnds(pen.viewport, last)[constraint.kind === "ik" ? 1 : 0];
		if (from) pen.stroke(polygons([[from, at]]), { color, dash: [2, 3] });
		const cross = polygons([
			[-10, 10].map((reach) => ({ x: at.x + reach, y: at.y })),
			[-10, 10].map((reach) => ({ x: at.x, y: at.y + reach })),
		]);
		cross.addPath(dots([at], 6));
		pen.stroke(cross, { color, width: 1.5, halo: true });
	}
}

/** The meshes whose vertices are numbered: the one under the cursor or, without one, all. */
export function numberedSlots(picture: Picture): readonly FrameSlot[] {
	const slot = subjectSlot(picture);
	if (slot && slot.kind !== "region") return [slot];
	return picture.frame.slots.filter((slot) => slot.kind === "mesh" && isVisibleSurface(slot));
}

function drawVertexNumbers(pen: Pen, picture: Picture): void {
	// A number is left out where another already is; zooming in brings it out.
	const taken = new Set<string>();
	for (const slot of numberedSlots(picture).toReversed()) {
		const points = pen.project(slot.vertices);
		pen.fill(dots(points, 1.5), pen.theme.ink);
		points.forEach(({ x, y }, vertex) => {
			const [column, row] = [Math.round(x / 9), Math.round(y / 6)];
			const isInView = x >= 0 && y >= 0 && x <= pen.viewport.width && y <= pen.viewport.height;
			if (!isInView || taken.has(`${column},${row}`)) return;
			for (const right of [-1, 0, 1]) for (const down of [-1, 0, 1]) taken.add(`${column + right},${row + down}`);
			pen.label(String(vertex), { x: x + 3, y: y - 3 });
		});
	}
}
