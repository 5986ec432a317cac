import { signedArea } from "../base/signed-area";
import { moveAlong, movesOf, type Run } from "./run";

/** Signs that a run's numbers belong to other vertices than those they land on. */
export interface Scrambling {
	/** How differently neighbours move: near 0 for a smooth deform, and near 1 for the same moves dealt out at random. */
	readonly roughness: number;
	/** About how many vertices take a real part in the deform. With few, any order is rough. */
	readonly movers: number;
}

export function scramblingOf(run: Run): Scrambling {
	const { edges, size } = run.surface;
	const moves = movesOf(run, run.offset);
	const count = edges.length;
	let [meanX, meanY] = [0, 0];
	for (let vertex = 0; vertex < count; vertex++) {
		meanX += moveAlong(moves, vertex, 0) / count;
		meanY += moveAlong(moves, vertex, 1) / count;
	}
	let [squares, fourths, alongEdges] = [0, 0, 0];
	for (let vertex = 0; vertex < count; vertex++) {
		const x = moveAlong(moves, vertex, 0);
		const y = moveAlong(moves, vertex, 1);
		const squared = (x - meanX) ** 2 + (y - meanY) ** 2;
		squares += squared;
		fourths += squared * squared;
		for (const { to, share, shareBack } of edges[vertex] ?? []) {
			if (to > vertex)
				alongEdges += (share + shareBack) * ((x - moveAlong(moves, to, 0)) ** 2 + (y - moveAlong(moves, to, 1)) ** 2);
		}
	}
	// A mesh that moves whole differs only by rounding, which is as rough as can be.
	if (!(squares > (size * VISIBLE) ** 2)) return { roughness: 0, movers: 0 };
	return { roughness: (alongEdges * (count - 1)) / (2 * squares * count), movers: (squares * squares) / fourths };
}

/** The share of the mesh's area that the run turns over, and the corners of those triangles. */
export function foldOf(run: Run): { readonly share: number; readonly vertices: readonly number[] } {
	const { points, triangles } = run.surface;
	const moves = movesOf(run, run.offset);
	const shape = points.map((value, at) => value + moveAlong(moves, at >> 1, at & 1));
	const vertices: number[] = [];
	let [area, folded] = [0, 0];
	for (let at = 0; at + 2 < triangles.length; at += 3) {
		const before = signedArea(points, triangles, at / 3);
		const after = signedArea(shape, triangles, at / 3);
		area += Math.abs(before);
		if (before * after >= 0) continue;
		folded += Math.abs(after);
		vertices.push(...triangles.slice(at, at + 3));
	}
	return { share: area > 0 ? folded / area : 0, vertices };
}

/** As a share of the mesh's size. */
const VISIBLE = 0.01;
