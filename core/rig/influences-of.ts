import { type Influence, influencesOn, type Vertices } from "./vertices";

/** Those of every vertex, in the order of the pairs in a deform. None when the attachment is not weighted. */
export function influencesOf(vertices: Vertices): Influence[] {
	return Array.from({ length: vertices.vertexCount }, (_, vertex) => influencesOn(vertices, vertex)).flat();
}
