import type { JsonNode } from "../json/json-node";
import type { Vertices } from "./vertices";

export interface Triangles {
	readonly vertices: Vertices;
	readonly node: JsonNode;
	readonly indices: readonly number[];
	/** The place of the first index that is no vertex, or -1. */
	readonly stray: number;
}

export function readTriangles(vertices: Vertices): Triangles | undefined {
	const { attachment, vertexCount } = vertices;
	const node = attachment.kind === "mesh" ? attachment.node.member("triangles") : undefined;
	if (!node?.isNumberArray) return undefined;
	const indices = node.numbers();
	return {
		vertices,
		node,
		indices,
		stray: indices.findIndex((index) => !Number.isInteger(index) || index < 0 || index >= vertexCount),
	};
}
