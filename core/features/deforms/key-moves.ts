import type { Axes } from "../../protocol/world-transform";
import type { DeformKey } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import type { Attachment, Rig } from "../../rig/rig";
import { setupTransforms } from "../../rig/setup-pose";
import {
	firstDeformNumber,
	influencesOf,
	readVertices,
	type VertexLayout,
	vertexOfDeformNumber,
} from "../../rig/vertices";

export interface Move {
	readonly vertex: number;
	/** In the space of the slot's bone; when weighted, in the world with the bones in their setup pose. */
	readonly distance: number;
}

/** What turns the numbers of an attachment's deform keys into moves. */
export interface Shape {
	readonly layout: VertexLayout;
	/** One for each pair of a deform. None when the attachment is not weighted. */
	readonly pulls: readonly Pull[];
}

/** Nothing when the attachment's vertices cannot be read. */
export function shapeOf(rig: Rig, attachment: Attachment): Shape | undefined {
	const owner = geometryOwner(rig, attachment);
	const vertices = owner && readVertices(owner);
	if (!vertices?.layout) return undefined;
	const pulls = influencesOf(vertices).map(({ bone, weight }) => {
		const { a, b, c, d } = setupTransforms(rig)[bone] ?? UNKNOWN_TRANSFORM;
		return { a, b, c, d, weight };
	});
	return { layout: vertices.layout, pulls };
}

/** Nothing when the key leaves that vertex alone. */
export function moveOf(key: DeformKey, shape: Shape, vertex: number): Move | undefined {
	const isVertex = Number.isInteger(vertex) && vertex >= 0 && vertex < shape.layout.vertexCount;
	return isVertex ? movesOf(key, shape, vertex, vertex + 1)[0] : undefined;
}

/** One for each vertex that the key moves: of all, or of those from `from` up to `to`, whose numbers alone are read. */
export function movesOf(key: DeformKey, { layout, pulls }: Shape, from = 0, to = layout.vertexCount): Move[] {
	const start = Math.max(firstDeformNumber(layout, from), key.offset);
	const end = Math.min(firstDeformNumber(layout, to), key.offset + key.runLength);
	if (!key.run || !Number.isInteger(key.offset) || start >= end) return [];
	const run = key.run.numbers(start - key.offset, end - key.offset);
	const moves: Move[] = [];
	for (let at = start; at < end; at++) {
		if (run[at - start] === 0) continue;
		const vertex = vertexOfDeformNumber(layout, at);
		const next = firstDeformNumber(layout, vertex + 1);
		moves.push({ vertex, distance: distanceOf(run, start, pulls, firstDeformNumber(layout, vertex), next) });
		at = next - 1;
	}
	return moves;
}

/** Of several that are as large, the first. */
export function largestOf<Kind extends Move>(moves: readonly Kind[]): Kind | undefined {
	let largest: Kind | undefined;
	for (const move of moves) if (!largest || move.distance > largest.distance) largest = move;
	return largest;
}

/** A pair (u, v) of a deform moves its vertex by (a·u + b·v, c·u + d·v), times the weight. */
interface Pull extends Axes {
	readonly weight: number;
}

const UNWEIGHTED: Pull = { a: 1, b: 0, c: 0, d: 1, weight: 1 };
const UNKNOWN_TRANSFORM = { a: Number.NaN, b: Number.NaN, c: Number.NaN, d: Number.NaN };

/** How far the numbers from `first` up to `end` of a deform move their vertex. The run starts at `offset`. */
function distanceOf(
	run: readonly number[],
	offset: number,
	pulls: readonly Pull[],
	first: number,
	end: number,
): number {
	let x = 0;
	let y = 0;
	let lengths = 0;
	for (let at = first; at < end; at += 2) {
		const { a, b, c, d, weight } = pulls[at / 2] ?? UNWEIGHTED;
		const u = (run[at - offset] ?? 0) * weight;
		const v = (run[at + 1 - offset] ?? 0) * weight;
		x += a * u + b * v;
		y += c * u + d * v;
		lengths += Math.sqrt(u * u + v * v);
	}
	// Where a bone's transform is unknown, its pair is taken to pull the same way as the others, as in an export.
	return Number.isNaN(x) ? lengths : Math.sqrt(x * x + y * y);
}
