import type { Axes } from "../../protocol/world-transform";
import type { DeformKey } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import { perSetup } from "../../rig/per-setup";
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

/** What one deform key does to the vertices of its attachment. */
export interface KeyMoves {
	readonly key: DeformKey;
	/** By vertex, and NaN for one that the key leaves alone. */
	readonly distances: Float32Array;
	readonly movedCount: number;
	readonly largest: Move | undefined;
}

/**
 * Nothing when the attachment's vertices cannot be read. It is kept, since an edit to one key of a long timeline leaves
 * the others the same objects.
 */
export const movesOf = perSetup((key: DeformKey, rig: Rig, attachment: Attachment): KeyMoves | undefined => {
	const owner = geometryOwner(rig, attachment);
	const shape = owner && shapeOf(owner, rig);
	if (!shape) return undefined;
	const { layout, pulls } = shape;
	const run = key.runLength > 0 && Number.isInteger(key.offset) ? (key.run?.numbers() ?? []) : [];
	const distances = new Float32Array(layout.vertexCount).fill(Number.NaN);
	let movedCount = 0;
	let largest: Move | undefined;
	// A hover reads hundreds of keys, so only the vertices that the run reaches are visited.
	const end = Math.min(key.offset + run.length, layout.deformLength);
	for (let at = Math.max(key.offset, 0); at < end; at++) {
		if (run[at - key.offset] === 0) continue;
		const vertex = vertexOfDeformNumber(layout, at);
		const next = firstDeformNumber(layout, vertex + 1);
		const distance = distanceOf(run, key.offset, pulls, firstDeformNumber(layout, vertex), next);
		distances[vertex] = distance;
		movedCount++;
		if (!largest || distance > largest.distance) largest = { vertex, distance };
		at = next - 1;
	}
	return { key, distances, movedCount, largest };
});

interface Shape {
	readonly layout: VertexLayout;
	/** One for each pair of a deform. None when the attachment is not weighted. */
	readonly pulls: readonly Pull[];
}

/** A pair (u, v) of a deform moves its vertex by (a·u + b·v, c·u + d·v), times the weight. */
interface Pull extends Axes {
	readonly weight: number;
}

const UNWEIGHTED: Pull = { a: 1, b: 0, c: 0, d: 1, weight: 1 };
const UNKNOWN_TRANSFORM = { a: Number.NaN, b: Number.NaN, c: Number.NaN, d: Number.NaN };

const shapeOf = perSetup((owner: Attachment, rig: Rig): Shape | undefined => {
	const vertices = readVertices(owner);
	if (!vertices?.layout) return undefined;
	const pulls = influencesOf(vertices).map(({ bone, weight }) => {
		const { a, b, c, d } = setupTransforms(rig)[bone] ?? UNKNOWN_TRANSFORM;
		return { a, b, c, d, weight };
	});
	return { layout: vertices.layout, pulls };
});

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
