import type { JsonNode } from "../json/json-node";
import type { Vertices } from "./vertices";

export interface Triangles {
	readonly vertices: Vertices;
	readonly node: JsonNode;
	readonly indices: readonly number[];
	/** The place of the first index that is no vertex, or -1. */
	readonly stray: number;
	/** The first vertex that no triangle has, or -1. */
	readonly unused: number;
}

export function readTriangles(vertices: Vertices): Triangles | undefined {
	const { attachment, vertexCount } = vertices;
	const node = attachment.kind === "mesh" ? attachment.node.member("triangles") : undefined;
	if (!node?.isNumberArray) return undefined;
	const indices = node.numbers();
	const isUsed = new Array<boolean>(vertexCount).fill(false);
	let stray = -1;
	for (let at = 0; at < indices.length; at++) {
		const index = indices[at] ?? -1;
		if (Number.isInteger(index) && index >= 0 && index < vertexCount) isUsed[index] = true;
		else if (stray < 0) stray = at;
	}
	return { vertices, node, indices, stray, unused: isUsed.indexOf(false) };
}
