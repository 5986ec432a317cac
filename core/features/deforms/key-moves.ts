import { type DeformKey, displacementsOf } from "../../rig/deform";
import { geometryOwner } from "../../rig/links";
import { memoised } from "../../rig/memoised";
import type { Attachment, Rig } from "../../rig/rig";
import { setupTransforms, toWorld } from "../../rig/setup-pose";
import { firstDeformNumber, type Influence, influencesOn, readVertices } from "../../rig/vertices";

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

/** Nothing when the attachment's vertices cannot be read. */
export function movesOf(rig: Rig, attachment: Attachment, key: DeformKey): KeyMoves | undefined {
	const owner = geometryOwner(rig, attachment);
	const { layout, influences } = owner ? shapeOf(owner) : NO_SHAPE;
	if (!layout) return undefined;
	const displacements = displacementsOf(key, layout);
	const distances = new Float32Array(layout.vertexCount).fill(Number.NaN);
	let movedCount = 0;
	let largest: Move | undefined;
	for (let vertex = 0; vertex < layout.vertexCount; vertex++) {
		const [first, end] = [firstDeformNumber(layout, vertex), firstDeformNumber(layout, vertex + 1)];
		if (end <= key.offset || first >= key.offset + key.runLength) continue;
		const own = displacements.slice(first, end);
		if (own.every((value) => value === 0)) continue;
		const distance = influences ? weightedDistance(rig, influences[vertex] ?? [], own) : Math.hypot(...own);
		distances[vertex] = distance;
		movedCount++;
		if (!largest || distance > largest.distance) largest = { vertex, distance };
	}
	return { key, distances, movedCount, largest };
}

const NO_SHAPE = { layout: undefined, influences: undefined };

const shapeOf = memoised((owner: Attachment) => {
	const vertices = readVertices(owner);
	if (!vertices) return NO_SHAPE;
	const { layout, weights, vertexCount } = vertices;
	return { layout, influences: weights && Array.from({ length: vertexCount }, (_, at) => influencesOn(vertices, at)) };
});

function weightedDistance(rig: Rig, influences: readonly Influence[], pairs: readonly number[]): number {
	const transforms = setupTransforms(rig);
	let [x, y, lengths] = [0, 0, 0];
	for (const [index, { bone, weight }] of influences.entries()) {
		const [u, v] = [(pairs[index * 2] ?? 0) * weight, (pairs[index * 2 + 1] ?? 0) * weight];
		const transform = transforms[bone];
		const [worldX, worldY] = transform ? toWorld({ ...transform, x: 0, y: 0 }, u, v) : [Number.NaN, Number.NaN];
		[x, y, lengths] = [x + worldX, y + worldY, lengths + Math.hypot(u, v)];
	}
	// Where a bone's transform is unknown, its pair is taken to pull the same way as the others, as in an export.
	return Number.isNaN(x) ? lengths : Math.hypot(x, y);
}
