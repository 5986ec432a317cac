import type { FrameSlot } from "../../../runtime/frame";
import type { Point } from "../../state/viewport";

export function polygons(shapes: readonly (readonly Point[])[]): Path2D {
	const path = new Path2D();
	for (const [first, ...rest] of shapes) {
		if (!first) continue;
		path.moveTo(first.x, first.y);
		for (const { x, y } of rest) path.lineTo(x, y);
		// Chromium's closePath takes longer with every shape that is already in the path.
		if (rest.length > 1) path.lineTo(first.x, first.y);
	}
	return path;
}

export function dots(points: readonly Point[], radius: number): Path2D {
	const path = new Path2D();
	for (const { x, y } of points) {
		path.moveTo(x + radius, y);
		path.arc(x, y, radius, 0, 2 * Math.PI);
	}
	return path;
}

/** `points` are the slot's vertices on screen, in any pose. */
export function hullOf(slot: FrameSlot, points: readonly Point[]): Path2D {
	return polygons([slot.hull > 0 ? points.slice(0, slot.hull) : points]);
}

export function trianglesOf({ triangles }: FrameSlot, points: readonly Point[]): Path2D {
	const corners = pointsAt(points, [...triangles]);
	return polygons(Array.from({ length: corners.length / 3 }, (_, index) => corners.slice(index * 3, index * 3 + 3)));
}

/** Passes over indices that the points lack, since the cursor may be on a wrong one. */
export function pointsAt(points: readonly Point[], indices: readonly number[]): Point[] {
	return indices.flatMap((index) => points[index] ?? []);
}
