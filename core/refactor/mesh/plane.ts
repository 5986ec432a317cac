import { clamped } from "../../base/numbers";

export type Point = readonly [x: number, y: number];

/** In units. A smaller move does not show. */
export const UNSEEN = 0.05;

export function distanceToSegment([x, y]: Point, [fromX, fromY]: Point, [toX, toY]: Point): number {
	const [alongX, alongY] = [toX - fromX, toY - fromY];
	const share = clamped(((x - fromX) * alongX + (y - fromY) * alongY) / (alongX ** 2 + alongY ** 2) || 0, 0, 1);
	return Math.hypot(fromX + alongX * share - x, fromY + alongY * share - y);
}
