/// <reference path="./cdt2d.d.ts" />

import triangulate from "cdt2d";
import { signedArea } from "../../../base/signed-area";
import { distanceToSegment, type Point } from "../plane";

/** Triangles in a square of side 1, with y down. They and the hull run clockwise, as the Spine editor writes them. */
export interface Net {
	/** Those of the hull come first. */
	readonly points: readonly Point[];
	readonly hull: number;
	readonly triangles: readonly (readonly number[])[];
}

export interface Cells {
	readonly columns: number;
	readonly rows: number;
}

export function gridNet(cells: Cells): Net {
	const { columns, rows } = cells;
	const border = subdivided(
		[
			[0, 0],
			[columns, 0],
			[columns, rows],
			[0, rows],
		],
		(length) => length,
	);
	const crossings = [...border.map(([x, y]): Point => [Math.round(x), Math.round(y)]), ...innerCrossings(cells)];
	const indices = new Map(crossings.map(([x, y], index) => [y * (columns + 1) + x, index]));
	const at = (x: number, y: number): number => indices.get(y * (columns + 1) + x) ?? 0;
	const triangles = crossings.flatMap(([x, y]) =>
		x < columns && y < rows
			? [
					[at(x, y), at(x + 1, y), at(x + 1, y + 1)],
					[at(x, y), at(x + 1, y + 1), at(x, y + 1)],
				]
			: [],
	);
	return { points: crossings.map(([x, y]) => [x / columns, y / rows]), hull: border.length, triangles };
}

/** An outline with a vertex about every cell, filled with those crossings of the grid that lie well inside it. */
export function outlineNet(outline: readonly Point[], cells: Cells, size: { width: number; height: number }): Net {
	const { columns, rows } = cells;
	const hull = subdivided(
		outline.map(([x, y]) => [x * columns, y * rows]),
		Math.round,
	);
	const inner = innerCrossings(cells).filter((point) => isWellInside(point, hull));
	const points = [...hull, ...inner].map(([x, y]): Point => [x / columns, y / rows]);
	// Angles count as they are in the image, which need not be square.
	const inPixels = points.map(([x, y]): Point => [x * size.width, y * size.height]);
	const sides = hull.map((_, vertex) => [vertex, (vertex + 1) % hull.length]);
	const numbers = points.flat();
	const triangles = triangulate(inPixels, sides, { exterior: false }).map((corners) =>
		signedArea(numbers, corners, 0) < 0 ? corners.toReversed() : corners,
	);
	return { points, hull: hull.length, triangles };
}

function subdivided(ring: readonly Point[], piecesOf: (length: number) => number): Point[] {
	return ring.flatMap(([x, y], at) => {
		const [endX, endY] = ring[(at + 1) % ring.length] ?? [x, y];
		const length = Math.max(1, piecesOf(Math.hypot(endX - x, endY - y)));
		return Array.from(
			{ length },
			(_, piece): Point => [x + ((endX - x) * piece) / length, y + ((endY - y) * piece) / length],
		);
	});
}

function innerCrossings({ columns, rows }: Cells): Point[] {
	const across = columns - 1;
	return Array.from({ length: across * (rows - 1) }, (_, at) => [1 + (at % across), 1 + Math.floor(at / across)]);
}

/** In cells. A vertex that is nearer to the hull makes a sliver with it. */
const CLEARANCE = 0.35;

function isWellInside(point: Point, ring: readonly Point[]): boolean {
	const [x, y] = point;
	let isInside = false;
	for (const [at, from] of ring.entries()) {
		const to = ring.at(at - 1) ?? from;
		if (distanceToSegment(point, from, to) < CLEARANCE) return false;
		const crosses = from[1] > y !== to[1] > y;
		if (crosses && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) isInside = !isInside;
	}
	return isInside;
}
