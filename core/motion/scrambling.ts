import { moveAlong, movesOf, type Run } from "./run";

/** Signs that a run's numbers belong to other vertices than those they land on. */
export interface Scrambling {
	/** How differently neighbours move: near 0 for a smooth deform, and near 1 for the same moves dealt out at random. */
	readonly roughness: number;
	/** About how many vertices take a real part in the deform. With few, any order is rough. */
	readonly movers: number;
	/** The share of the mesh's area that is turned over. */
	readonly folded: number;
	/** The corners of the triangles that are. */
	readonly foldedVertices: readonly number[];
}

export function scramblingOf(run: Run): Scrambling {
	const { points, edges, triangles } = run.surface;
	const moves = movesOf(run, run.offset);
	const moved = points.map((_, at) => moveAlong(moves, at >> 1, at & 1));
	const count = edges.length;
	let [sumX, sumY, alongEdges] = [0, 0, 0];
	for (let vertex = 0; vertex < count; vertex++) {
		const x = moved[vertex * 2] ?? 0;
		const y = moved[vertex * 2 + 1] ?? 0;
		sumX += x;
		sumY += y;
		for (const { to, share } of edges[vertex] ?? [])
			alongEdges += share * ((x - (moved[to * 2] ?? 0)) ** 2 + (y - (moved[to * 2 + 1] ?? 0)) ** 2);
	}
	let [squares, fourths] = [0, 0];
	for (let vertex = 0; vertex < count; vertex++) {
		const squared = ((moved[vertex * 2] ?? 0) - sumX / count) ** 2 + ((moved[vertex * 2 + 1] ?? 0) - sumY / count) ** 2;
		squares += squared;
		fourths += squared * squared;
	}
	// A mesh that moves whole differs only by rounding, which is as rough as can be.
	if (!(squares > (run.surface.size * VISIBLE) ** 2)) return { roughness: 0, movers: 0, folded: 0, foldedVertices: [] };
	const shape = moved.map((move, at) => move + (points[at] ?? 0));
	const foldedVertices: number[] = [];
	let [area, foldedArea] = [0, 0];
	for (let at = 0; at + 2 < triangles.length; at += 3) {
		const [before, after] = [signedArea(points, triangles, at), signedArea(shape, triangles, at)];
		area += Math.abs(before);
		if (before * after >= 0) continue;
		foldedArea += Math.abs(after);
		foldedVertices.push(...triangles.slice(at, at + 3));
	}
	return {
		roughness: (alongEdges * (count - 1)) / (2 * squares * count),
		movers: (squares * squares) / fourths,
		folded: area > 0 ? foldedArea / area : 0,
		foldedVertices,
	};
}

/** As a share of the mesh's size. */
const VISIBLE = 0.01;

function signedArea(points: readonly number[], triangles: readonly number[], at: number): number {
	const [p, q, r] = [(triangles[at] ?? 0) * 2, (triangles[at + 1] ?? 0) * 2, (triangles[at + 2] ?? 0) * 2];
	const [x, y] = [points[p] ?? 0, points[p + 1] ?? 0];
	return ((points[q] ?? 0) - x) * ((points[r + 1] ?? 0) - y) - ((points[r] ?? 0) - x) * ((points[q + 1] ?? 0) - y);
}
