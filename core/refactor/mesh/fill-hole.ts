import type { Refusal } from "../../protocol/intents";
import type { MeshShape } from "./mesh";

interface Patch {
	readonly triangles: readonly (readonly number[])[];
	/** When the vertex was on the outline: the way that the outline now takes from one of its neighbours to the other. */
	readonly outline: readonly number[];
}

/** The triangles that cover what a vertex's own covered, found by clipping ears in the image's plane. */
export function fillHole({ triangles, uvs }: MeshShape, vertex: number): Patch | Refusal {
	const fan = triangles.filter((corners) => corners.includes(vertex));
	const [first] = fan;
	if (!first) return { triangles: [], outline: [] };
	const rim = rimOf(fan, vertex);
	if (!rim)
		return { refusal: `The triangles around vertex ${vertex} do not form one fan, so its hole cannot be closed.` };

	const ring = [...rim.vertices];
	const turn = Math.sign(ring.slice(1).reduce((sum, next, at) => sum + area(uvs, [vertex, ring[at] ?? 0, next]), 0));
	const patch: number[][] = [];
	while (ring.length > 2) {
		const ear = bestEar(ring, rim.closed, (corners) => area(uvs, corners) * turn, uvs);
		if (!ear && rim.closed) return { refusal: `The triangles around vertex ${vertex} overlap in the image.` };
		if (!ear) break;
		patch.push(area(uvs, first) * turn < 0 ? ear.corners.toReversed() : ear.corners);
		ring.splice(ear.at, 1);
	}
	const kept = new Set([...triangles.filter((corners) => !corners.includes(vertex)), ...patch].flat());
	const stranded = rim.vertices.find((neighbour) => !kept.has(neighbour));
	if (stranded !== undefined) return { refusal: `Vertex ${stranded} would be left in no triangle.` };
	return { triangles: patch, outline: rim.closed ? [] : ring };
}

/** The vertex's neighbours in order. They close into a ring unless it is on the outline. */
function rimOf(
	fan: readonly (readonly number[])[],
	vertex: number,
): { vertices: number[]; closed: boolean } | undefined {
	const sides = fan.map((corners) => corners.filter((corner) => corner !== vertex));
	const ends = sides.flat();
	const start = ends.find((end) => ends.indexOf(end) === ends.lastIndexOf(end)) ?? ends[0] ?? vertex;
	const vertices = [start];
	for (let last = start; sides.length > 0; vertices.push(last)) {
		const at = sides.findIndex((side) => side.includes(last));
		const next = sides[at]?.find((end) => end !== last);
		if (next === undefined) return undefined;
		sides.splice(at, 1);
		last = next;
	}
	const closed = vertices.at(-1) === start;
	if (closed) vertices.pop();
	return new Set(vertices).size === vertices.length ? { vertices, closed } : undefined;
}

/** Of the corners that can be cut off, the one with the shortest cut, which keeps slivers away. */
function bestEar(
	ring: readonly number[],
	closed: boolean,
	inwardArea: (corners: readonly number[]) => number,
	uvs: readonly number[],
): { at: number; corners: number[] } | undefined {
	const convex = ring.flatMap((tip, at) => {
		const [before = tip, after = tip] = [ring.at(at - 1), ring[(at + 1) % ring.length]];
		const corners = [before, tip, after];
		const isEnd = !closed && (at === 0 || at === ring.length - 1);
		return isEnd || inwardArea(corners) <= FLAT ? [] : { at, corners, cut: Math.hypot(...step(uvs, before, after)) };
	});
	const covers = (corners: readonly number[], other: number): boolean =>
		!corners.includes(other) && corners.every((_, side) => inwardArea(corners.with(side, other)) > -FLAT);
	return convex.sort((a, b) => a.cut - b.cut).find(({ corners }) => !ring.some((other) => covers(corners, other)));
}

/** An area this small is rounding, in an image of size 1. */
const FLAT = 1e-12;

/** Twice the signed area. */
function area(uvs: readonly number[], [a = 0, b = 0, c = 0]: readonly number[]): number {
	const [[x1, y1], [x2, y2]] = [step(uvs, a, b), step(uvs, a, c)];
	return x1 * y2 - x2 * y1;
}

function step(uvs: readonly number[], from: number, to: number): [number, number] {
	return [(uvs[to * 2] ?? 0) - (uvs[from * 2] ?? 0), (uvs[to * 2 + 1] ?? 0) - (uvs[from * 2 + 1] ?? 0)];
}
