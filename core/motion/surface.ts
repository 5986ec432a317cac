import type { Writable } from "../base/writable";
import type { WorldTransform } from "../protocol/world-transform";
import { geometryOwner } from "../rig/links";
import { perSetup } from "../rig/per-setup";
import type { Attachment, Bone, Rig } from "../rig/rig";
import { setupTransforms, toWorld } from "../rig/setup-pose";
import { readTriangles } from "../rig/triangles";
import { influencesOn, readVertices, type VertexLayout, type Vertices } from "../rig/vertices";

/** The shape that a deform moves, in the setup pose: in its slot's bone when unweighted, and else in the world. */
export interface Surface {
	readonly layout: VertexLayout;
	/** One for each pair of a deform. */
	readonly pulls: readonly Pull[];
	/** x and y of each vertex. */
	readonly points: readonly number[];
	/** None for a path or a polygon. */
	readonly triangles: readonly number[];
	/** By vertex. */
	readonly edges: readonly (readonly Edge[])[];
	/** The diagonal of the box around it. */
	readonly size: number;
}

/** How one pair of a deform acts on its vertex. */
export interface Pull {
	readonly vertex: number;
	/** Undefined when unweighted. */
	readonly bone: Bone | undefined;
	readonly axes: WorldTransform;
	readonly weight: number;
	/** The setup position that the pair is added to. */
	readonly x: number;
	readonly y: number;
}

export interface Edge {
	readonly to: number;
	/** How much this neighbour tells of the vertex. A vertex's shares add up to 1, and a near neighbour has more. */
	readonly share: number;
	/** The share that the neighbour gives this vertex. */
	readonly shareBack: number;
}

/** Nothing when the vertices, their bones or the triangles cannot be read. */
export function surfaceOf(rig: Rig, attachment: Attachment): Surface | undefined {
	const owner = geometryOwner(rig, attachment);
	return owner && ownSurface(owner, rig);
}

const ownSurface = perSetup((owner: Attachment, rig: Rig): Surface | undefined => {
	const vertices = readVertices(owner);
	const pulls = vertices?.layout && pullsOf(vertices, rig);
	const triangles = vertices && readTriangles(vertices);
	if (!vertices?.layout || !pulls || (triangles && triangles.stray >= 0)) return undefined;
	const points = new Array<number>(vertices.vertexCount * 2).fill(0);
	for (const { vertex, axes, weight, x, y } of pulls) {
		const [worldX, worldY] = toWorld(axes, x, y);
		points[vertex * 2] = (points[vertex * 2] ?? 0) + worldX * weight;
		points[vertex * 2 + 1] = (points[vertex * 2 + 1] ?? 0) + worldY * weight;
	}
	const corners = triangles?.indices ?? [];
	const size = Math.hypot(extentOf(points, 0), extentOf(points, 1));
	if (!(size > 0 && size < Number.POSITIVE_INFINITY)) return undefined;
	return { layout: vertices.layout, pulls, points, triangles: corners, edges: edgesOf(points, corners, size), size };
});

const IDENTITY: WorldTransform = { a: 1, b: 0, c: 0, d: 1, x: 0, y: 0 };

function pullsOf(vertices: Vertices, rig: Rig): Pull[] | undefined {
	const plain = vertices.weights ? undefined : vertices.node.numbers();
	const pulls: Pull[] = [];
	for (let vertex = 0; vertex < vertices.vertexCount; vertex++) {
		if (plain) {
			const [x = 0, y = 0] = [plain[vertex * 2], plain[vertex * 2 + 1]];
			pulls.push({ vertex, bone: undefined, axes: IDENTITY, weight: 1, x, y });
		}
		for (const { bone: index, weight, x, y } of influencesOn(vertices, vertex)) {
			const bone = rig.bones.all[index];
			const axes = setupTransforms(rig)[index];
			if (!bone || !axes) return undefined;
			pulls.push({ vertex, bone, axes, weight, x, y });
		}
	}
	return pulls;
}

function extentOf(points: readonly number[], axis: number): number {
	let least = Number.POSITIVE_INFINITY;
	let most = Number.NEGATIVE_INFINITY;
	for (let at = axis; at < points.length; at += 2) {
		least = Math.min(least, points[at] ?? 0);
		most = Math.max(most, points[at] ?? 0);
	}
	return Math.max(most - least, 0);
}

/** The sides of the triangles; or, without any, from each vertex to the next. */
function edgesOf(points: readonly number[], triangles: readonly number[], size: number): Edge[][] {
	const edges = Array.from({ length: points.length / 2 }, (): Writable<Edge>[] => []);
	const totals = edges.map(() => 0);
	const count = triangles.length || edges.length - 1;
	for (let at = 0; at < count; at++) {
		const from = triangles[at] ?? at;
		const to = triangles.length > 0 ? (triangles[at % 3 === 2 ? at - 2 : at + 1] ?? from) : at + 1;
		const own = edges[from] ?? [];
		const others = edges[to] ?? [];
		// The shorter list is searched, since the middle of a fan has every vertex for a neighbour.
		if (own.length < others.length ? leadsTo(own, to) : leadsTo(others, from)) continue;
		const x = (points[from * 2] ?? 0) - (points[to * 2] ?? 0);
		const y = (points[from * 2 + 1] ?? 0) - (points[to * 2 + 1] ?? 0);
		const nearness = 1 / Math.max(Math.sqrt(x * x + y * y), size / 1000);
		own.push({ to, share: nearness, shareBack: nearness });
		totals[from] = (totals[from] ?? 0) + nearness;
		if (from === to) continue;
		others.push({ to: from, share: nearness, shareBack: nearness });
		totals[to] = (totals[to] ?? 0) + nearness;
	}
	for (const [vertex, neighbours] of edges.entries()) {
		for (const edge of neighbours) {
			edge.share /= totals[vertex] ?? 1;
			edge.shareBack /= totals[edge.to] ?? 1;
		}
	}
	return edges;
}

function leadsTo(edges: readonly Edge[], vertex: number): boolean {
	return edges.some(({ to }) => to === vertex);
}
