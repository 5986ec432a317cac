import { distanceToSegment, type Point } from "../plane";

/**
 * Drops the corners of a clockwise polygon, the least telling first, for as long as it neither crosses itself nor leaves
 * out a point of `mustStayIn`. Libraries that simplify a line promise neither. Coordinates are whole, so sums are exact.
 */
export function simplifyOutline(polygon: readonly Point[], mustStayIn: readonly Point[]): Point[] {
	const ring = polygon.filter((_, at) => turnOf(...cornerAt(polygon, at)) !== 0);
	for (let size = Number.POSITIVE_INFINITY; ring.length < size; ) {
		size = ring.length;
		for (let limit = 1; limit <= LARGEST_CUT; limit *= 2) {
			for (let at = 0; at < ring.length && ring.length > 3; at++) {
				if (canDrop(cornerAt(ring, at), limit, ring, mustStayIn)) ring.splice(at, 1);
			}
		}
	}
	return ring;
}

/** Twice the area, in cells, that one step may add or take away. */
const LARGEST_CUT = 512;
/** In cells. A deeper dent is part of the shape. */
const DEEPEST_FILL = 4;

type Corner = readonly [before: Point, tip: Point, after: Point];

function cornerAt(ring: readonly Point[], at: number): Corner {
	const pointAt = (index: number): Point => ring.at(index % ring.length) ?? [0, 0];
	return [pointAt(at - 1), pointAt(at), pointAt(at + 1)];
}

function canDrop(corner: Corner, limit: number, ring: readonly Point[], mustStayIn: readonly Point[]): boolean {
	const [before, tip, after] = corner;
	const turn = turnOf(before, tip, after);
	if (turn === 0) return true;
	if (Math.abs(turn) > limit || (turn < 0 && distanceToSegment(tip, before, after) > DEEPEST_FILL)) return false;
	const covers = (point: Point): boolean =>
		turnOf(before, tip, point) * turn >= 0 &&
		turnOf(tip, after, point) * turn >= 0 &&
		turnOf(after, before, point) * turn >= 0;
	if (ring.some((point) => !corner.includes(point) && covers(point))) return false;
	return turn < 0 || !mustStayIn.some((point) => covers(point) && turnOf(after, before, point) !== 0);
}

/** Above 0 where the way turns clockwise, with y down. */
function turnOf(from: Point, via: Point, to: Point): number {
	return (via[0] - from[0]) * (to[1] - from[1]) - (to[0] - from[0]) * (via[1] - from[1]);
}
