import { memoised } from "../base/memoised";
import { lastAtOrBefore } from "../base/numbers";
import type { JsonNode } from "../json/json-node";
import { geometryOwner } from "./links";
import type { Attachment, Rig } from "./rig";

/** How an attachment's `vertices` divide up. */
export interface VertexLayout {
	readonly vertexCount: number;
	/** How many numbers a deform key can set: a pair for each vertex, or for each bone influence when weighted. */
	readonly deformLength: number;
	/** Only when weighted: how many influences come before each vertex, and last the total. */
	readonly influencesBefore?: readonly number[];
}

/** An attachment's own `vertices`, read as the runtime reads them. */
export interface Vertices {
	readonly attachment: Attachment;
	readonly node: JsonNode;
	/** As `uvs` or `vertexCount` has it. */
	readonly vertexCount: number;
	/** Undefined when they are neither a pair for each vertex nor weights for each. */
	readonly layout: VertexLayout | undefined;
	/** When there is no layout: how many whole vertices of weights come first, and the index where those end. */
	readonly readable: { readonly vertices: number; readonly end: number };
	/** The numbers, when they are weights. */
	readonly weights: readonly number[] | undefined;
}

export interface Influence {
	/** The index in `vertices` of its bone index, which x, y and weight follow. */
	readonly at: number;
	readonly bone: number;
	readonly x: number;
	readonly y: number;
	readonly weight: number;
}

/** Nothing for an attachment that has no vertices of its own, or whose fields are not of the right types. */
export function readVertices(attachment: Attachment): Vertices | undefined {
	const vertexCount = statedVertexCount(attachment);
	const node = attachment.node.member("vertices");
	if (vertexCount === undefined || !node?.isNumberArray || node.damaged) return undefined;
	// Nothing flags an attachment as weighted: SkeletonJson.readVertices goes by the length alone.
	if (node.length === vertexCount * 2) {
		const layout = { vertexCount, deformLength: node.length };
		return { attachment, node, vertexCount, layout, readable: { vertices: 0, end: 0 }, weights: undefined };
	}
	const weights = node.numbers();
	const influencesBefore = [0];
	let influences = 0;
	let end = 0;
	for (let count = weights[0]; count !== undefined; count = weights[end]) {
		if (!Number.isInteger(count) || count < 1 || end + 1 + count * 4 > weights.length) break;
		end += 1 + count * 4;
		influences += count;
		influencesBefore.push(influences);
	}
	const readable = { vertices: influencesBefore.length - 1, end };
	const fits = end === weights.length && readable.vertices === vertexCount;
	const layout = fits ? { vertexCount, deformLength: influences * 2, influencesBefore } : undefined;
	return { attachment, node, vertexCount, layout, readable, weights: fits ? weights : undefined };
}

/** The layout that a deform on this attachment has, through any links. */
export function layoutOf(rig: Rig, attachment: Attachment): VertexLayout | undefined {
	const owner = geometryOwner(rig, attachment);
	return owner && ownLayout(owner);
}

/** None when the attachment is not weighted. */
export function influencesOn({ layout, weights }: Vertices, vertex: number): Influence[] {
	const first = layout?.influencesBefore?.[vertex];
	const end = layout?.influencesBefore?.[vertex + 1];
	const influences: Influence[] = [];
	if (!weights || first === undefined || end === undefined) return influences;
	for (let influence = first; influence < end; influence++) {
		const at = vertex + 1 + influence * 4;
		influences.push({
			at,
			bone: weights[at] ?? 0,
			x: weights[at + 1] ?? 0,
			y: weights[at + 2] ?? 0,
			weight: weights[at + 3] ?? 0,
		});
	}
	return influences;
}

/** Those of every vertex, in the order of the pairs in a deform. None when the attachment is not weighted. */
export function influencesOf(vertices: Vertices): Influence[] {
	return Array.from({ length: vertices.vertexCount }, (_, vertex) => influencesOn(vertices, vertex)).flat();
}

/** The first influence whose bone index passes `test`, with the index in `vertices` of that number. */
export function findInfluence(
	{ weights }: Vertices,
	test: (bone: number) => boolean,
): { readonly vertex: number; readonly bone: number; readonly at: number } | undefined {
	for (let at = 0, vertex = 0; weights && at < weights.length; vertex++) {
		const end = at + 1 + (weights[at] ?? 0) * 4;
		for (at++; at < end; at += 4) {
			const bone = weights[at] ?? 0;
			if (test(bone)) return { vertex, bone, at };
		}
	}
	return undefined;
}

/** The vertex that the number at `index` of a deform belongs to. */
export function vertexOfDeformNumber({ influencesBefore }: VertexLayout, index: number): number {
	return influencesBefore ? lastAtOrBefore(influencesBefore, index >> 1) : index >> 1;
}

/** The index in a deform of a vertex's first number. */
export function firstDeformNumber({ influencesBefore }: VertexLayout, vertex: number): number {
	return (influencesBefore?.[vertex] ?? vertex) * 2;
}

/** The index in `vertices` of a vertex's first number, which for a weighted one is its count. */
export function firstSetupNumber({ influencesBefore }: VertexLayout, vertex: number): number {
	return influencesBefore ? vertex + (influencesBefore[vertex] ?? 0) * 4 : vertex * 2;
}

/** The vertex that the number at `index` of `vertices` belongs to. */
export function vertexOfSetupNumber({ influencesBefore }: VertexLayout, index: number): number {
	if (!influencesBefore) return index >> 1;
	return influencesBefore.findLastIndex((influences, vertex) => vertex + influences * 4 <= index);
}

export function hasOwnVertices({ kind }: Attachment): boolean {
	return kind === "mesh" || kind === "path" || kind === "boundingbox" || kind === "clipping";
}

export const ownLayout = memoised((attachment: Attachment) => readVertices(attachment)?.layout);

function statedVertexCount(attachment: Attachment): number | undefined {
	if (!hasOwnVertices(attachment)) return undefined;
	const stated = attachment.node.member(attachment.kind === "mesh" ? "uvs" : "vertexCount");
	const isUvs = attachment.kind === "mesh" && stated?.isNumberArray && !stated.damaged;
	const count = attachment.kind === "mesh" ? (isUvs ? stated.length / 2 : undefined) : stated?.number;
	return count !== undefined && Number.isInteger(count) && count >= 0 ? count : undefined;
}
