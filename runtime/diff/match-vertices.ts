import { lastAtOrBefore } from "../../core/base/numbers";
import type { FrameSlot } from "../frame";
import type { Pair } from "./diff-side";
import { cellAt, cellsNear, Unmatched } from "./unmatched";

/** Which vertex of an attachment in the old rig is which in the new. */
export interface VertexMatch {
	readonly pairs: readonly (readonly [before: number, after: number])[];
	/** For people: how the attachment itself differs. It follows the slot's name. */
	readonly change?: string;
	/** When the triangles are the same but in another order: the old place of each. */
	readonly oldPlaces?: readonly number[];
}

export function matchVertices(before: FrameSlot, after: FrameSlot): VertexMatch {
	const [oldCount, count] = [before.vertices.length / 2, after.vertices.length / 2];
	const pairs = pairVertices([oldCount, count], [before.surface?.uvs, after.surface?.uvs]);
	if (oldCount !== count) return { pairs, change: `has ${count} vertices, was ${oldCount}` };
	if (pairs.length < count) return { pairs: pairVertices([count, count]), change: "has other uvs" };
	const [oldTriangles, triangles] = [before.triangles.length / 3, after.triangles.length / 3];
	if (oldTriangles !== triangles) return { pairs, change: `has ${triangles} triangles, was ${oldTriangles}` };

	const renumbered = new Map(pairs);
	const olds = trianglesOf(before.triangles.map((vertex) => renumbered.get(vertex) ?? vertex));
	const news = trianglesOf(after.triangles);
	if (olds.join() === news.join()) return { pairs };
	if (olds.toSorted().join() !== news.toSorted().join()) return { pairs, change: "has other triangles" };
	const places = new Map(olds.map((triangle, place) => [triangle, place]));
	return { pairs, oldPlaces: news.map((triangle) => places.get(triangle) ?? 0) };
}

/** An editor may renumber a mesh's vertices, so they go by where they lie on the image. Others go by their order. */
export function pairVertices(counts: Pair<number>, uvs?: Pair<Float32Array | undefined>): VertexMatch["pairs"] {
	if (uvs?.[0] && uvs[1]) return pairsByUv(uvs[0], uvs[1]);
	return counts[0] === counts[1] ? Array.from({ length: counts[0] }, (_, vertex) => [vertex, vertex] as const) : [];
}

/** Whether, in this pose, one triangle covers the middle of another that used to be drawn over it. */
export function overlapsOtherwise({ vertices, triangles }: FrameSlot, oldPlaces: readonly number[]): boolean {
	const shapes = oldPlaces.map((oldPlace, place) => {
		const corners = [...triangles.subarray(place * 3, place * 3 + 3)];
		const [xs = [], ys = []] = [0, 1].map((axis) => corners.map((corner) => vertices[corner * 2 + axis] ?? 0));
		const middle = (values: number[]): number => values.reduce((sum, value) => sum + value) / 3;
		return { place, oldPlace, xs, ys, x: middle(xs), y: middle(ys) };
	});
	const middles = shapes.sort((one, other) => one.x - other.x).map(({ x }) => x);
	return shapes.some(({ place, oldPlace, xs, ys }) =>
		shapes
			.slice(lastAtOrBefore(middles, Math.min(...xs)) + 1, lastAtOrBefore(middles, Math.max(...xs)) + 1)
			.some((other) => other.place < place !== other.oldPlace < oldPlace && isInside(other, xs, ys)),
	);
}

function isInside({ x, y }: { x: number; y: number }, xs: readonly number[], ys: readonly number[]): boolean {
	let sides = 0;
	for (let from = 0; from < 3; from++) {
		const to = (from + 1) % 3;
		sides += Math.sign(((xs[from] ?? 0) - x) * ((ys[to] ?? 0) - y) - ((xs[to] ?? 0) - x) * ((ys[from] ?? 0) - y));
	}
	return Math.abs(sides) === 3;
}

/** No runtime culls, so the order of a triangle's corners does not show. */
function trianglesOf(corners: FrameSlot["triangles"]): string[] {
	return Array.from({ length: corners.length / 3 }, (_, at) =>
		corners
			.slice(at * 3, at * 3 + 3)
			.sort()
			.join(" "),
	);
}

/** Half a pixel of a large image, and well over what exports round away. */
const UV_TOLERANCE = 5e-4;

function pairsByUv(before: Float32Array, after: Float32Array): VertexMatch["pairs"] {
	const isAt = (old: number, now: number): boolean =>
		!(Math.abs((before[old * 2] ?? 0) - (after[now * 2] ?? 0)) > UV_TOLERANCE) &&
		!(Math.abs((before[old * 2 + 1] ?? 0) - (after[now * 2 + 1] ?? 0)) > UV_TOLERANCE);
	const [oldCount, count] = [before.length / 2, after.length / 2];
	const pairs: [number, number][] = [];
	// Most meshes were not renumbered.
	for (let vertex = 0; vertex < Math.min(oldCount, count) && isAt(vertex, vertex); vertex++)
		pairs.push([vertex, vertex]);
	if (pairs.length === count) return pairs;

	const uvOf = (uvs: Float32Array, vertex: number): number[] => [...uvs.subarray(vertex * 2, vertex * 2 + 2)];
	const unmatched = new Unmatched([...Array(oldCount).keys()].slice(pairs.length), (old) =>
		uvOf(before, old)
			.map((value) => cellAt(value, UV_TOLERANCE))
			.join(),
	);
	for (let now = pairs.length; now < count; now++) {
		const [columns = [], rows = []] = uvOf(after, now).map((value) => cellsNear(value, UV_TOLERANCE));
		const cells = columns.flatMap((column) => rows.map((row) => `${column},${row}`));
		const old = unmatched.take(cells, (vertex) => isAt(vertex, now));
		if (old !== undefined) pairs.push([old, now]);
	}
	return pairs;
}
