import type { FrameSlot } from "../frame";

/** Which vertex of an attachment in the old rig is which in the new. */
export interface VertexMatch {
	readonly pairs: readonly (readonly [before: number, after: number])[];
	/** For people: how the attachment itself differs. It follows the slot's name. */
	readonly change?: string;
}

/** An editor may renumber a mesh's vertices, so they go by where they lie on the image. Others go by their order. */
export function matchVertices(before: FrameSlot, after: FrameSlot): VertexMatch {
	const [oldCount, count] = [before.vertices.length / 2, after.vertices.length / 2];
	const inOrder = oldCount === count ? Array.from({ length: count }, (_, vertex) => [vertex, vertex] as const) : [];
	const pairs = before.surface && after.surface ? pairsByUv(before.surface.uvs, after.surface.uvs) : inOrder;
	if (oldCount !== count) return { pairs, change: `has ${count} vertices, was ${oldCount}` };
	if (pairs.length < count) return { pairs: inOrder, change: "has other uvs" };
	const [oldTriangles, triangles] = [before.triangles.length / 3, after.triangles.length / 3];
	if (oldTriangles !== triangles) return { pairs, change: `has ${triangles} triangles, was ${oldTriangles}` };
	return { pairs };
}

/** Half a pixel of a large image, and well over what exports round away. */
const UV_TOLERANCE = 5e-4;

function pairsByUv(before: Float32Array, after: Float32Array): VertexMatch["pairs"] {
	const isAt = (old: number, now: number): boolean =>
		!(Math.abs((before[old * 2] ?? 0) - (after[now * 2] ?? 0)) > UV_TOLERANCE) &&
		!(Math.abs((before[old * 2 + 1] ?? 0) - (after[now * 2 + 1] ?? 0)) > UV_TOLERANCE);
	const unused = new Set(Array(before.length / 2).keys());
	const pairs: [number, number][] = [];
	for (let now = 0; now < after.length / 2; now++) {
		// The unused come in order, so a mesh that was not renumbered finds each vertex at the first try.
		for (const old of unused) {
			if (!isAt(old, now)) continue;
			pairs.push([old, now]);
			unused.delete(old);
			break;
		}
	}
	return pairs;
}
