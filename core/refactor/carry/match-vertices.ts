import { groupBy } from "../../base/group-by";
import { rounded } from "../../base/numbers";
import type { Vector } from "../../protocol/picture-intents";
import { locatorFor, type Share } from "./locate";
import { distance, type Shape, type Vertex, weightedSum } from "./shape";

/**
 * For each vertex of the target, the vertices of the source that it is a blend of: its twin where it has one, and else
 * the corners around it. Meshes are compared in their images, and paths and polygons in the setup pose.
 */
export function matchVertices(source: Shape, target: Shape): Share[][] {
	const hasUvs = [source, target].every(({ vertices }) => vertices[0]?.uv);
	const twins = twinsOf(source, target, hasUvs);
	const pointOf = ({ uv, world }: Vertex): Vector => (hasUvs && uv) || world;
	let locate: ReturnType<typeof locatorFor> | undefined;
	return target.vertices.map((vertex, index) => {
		const twin = twins.get(index);
		if (twin !== undefined) return [{ vertex: twin, weight: 1 }];
		locate ??= locatorFor(source.vertices.map(pointOf), source.faces);
		const blend = locate(pointOf(vertex), (shares) =>
			distance(
				vertex.world,
				weightedSum(shares, (share) => source.vertices[share.vertex]?.world ?? vertex.world),
			),
		);
		// Rounding may have hidden a twin from `twinsOf`.
		const nearest = blend.reduce((most, share) => (share.weight > most.weight ? share : most), {
			vertex: -1,
			weight: 0,
		});
		const corner = source.vertices[nearest.vertex];
		const isTwin = corner && distance(pointOf(corner), pointOf(vertex)) < (hasUvs ? SAME_UV : SAME_POSITION);
		return isTwin ? [{ ...nearest, weight: 1 }] : blend;
	});
}

/** A tenth of a pixel in an image of 1000. */
const SAME_UV = 0.0001;
const SAME_POSITION = 0.02;

/** What a vertex can be known by. */
interface Marks {
	readonly index: number;
	readonly uv: string;
	/** Its bones and its place on each. */
	readonly place: string;
	/** The vertices that it shares a face with. At a seam, nothing else tells two vertices apart. */
	readonly around: string;
}

/** The source's vertex for each of the target's that has one. The strictest likeness pairs first, and none pairs twice. */
function twinsOf(source: Shape, target: Shape, hasUvs: boolean): Map<number, number> {
	const likenesses: (keyof Marks)[][] = hasUvs
		? [["uv", "place", "around"], ["uv", "place"], ["uv", "around"], ["uv"], ["place"]]
		: [["place", "around"], ["place"]];
	// A path with as many points as before has only had some of them moved.
	if (!hasUvs && source.vertices.length === target.vertices.length) likenesses.push(["index"]);
	const twins = new Map<number, number>();
	const [free, unpaired] = [new Set(marksOf(source).reverse()), new Set(marksOf(target))];
	for (const likeness of likenesses) {
		const keyOf = (marks: Marks): string => likeness.map((name) => marks[name]).join("|");
		const alike = groupBy(free, keyOf);
		for (const marks of unpaired) {
			const twin = alike.get(keyOf(marks))?.pop();
			if (!twin) continue;
			twins.set(marks.index, twin.index);
			free.delete(twin);
			unpaired.delete(marks);
		}
	}
	return twins;
}

function marksOf({ vertices, faces, isWeighted }: Shape): Marks[] {
	const own = vertices.map(({ uv, pulls }) => ({
		uv: uv ? `${rounded(uv.x, 5)},${rounded(uv.y, 5)}` : "",
		place: pulls
			.map(({ bone, x, y }) => `${isWeighted ? bone : ""},${rounded(x, 2)},${rounded(y, 2)}`)
			.sort()
			.join(),
	}));
	const neighbours = vertices.map(() => new Set<number>());
	for (const face of faces) for (const corner of face) for (const other of face) neighbours[corner]?.add(other);
	return own.map((marks, index) => {
		const around = [...(neighbours[index] ?? [])].map((other) => own[other]?.uv || own[other]?.place);
		return { ...marks, index, around: around.sort().join() };
	});
}
