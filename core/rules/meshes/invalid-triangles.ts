import type { JsonNode } from "../../json/json-node";
import { describeAttachment } from "../../rig/attachments";
import { memoised } from "../../rig/memoised";
import type { Vertices } from "../../rig/vertices";
import { counted } from "../../text/wording";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const invalidTriangles: Rule = {
	code: "invalid-triangles",
	severity: "error",
	effect: "breaks",
	what: "`triangles` is not a multiple of 3 long, or has an index that is no vertex of the mesh.",
	why: "The list goes to the renderer unchecked, which then draws with another attachment's vertices.",
	example: { at: `${FLAG}/triangles`, bad: "[ 0, 1, 2, 2, 4, 0 ]", good: "[ 0, 1, 2, 2, 3, 0 ]" },
	check: {
		vertices(vertices, { report }): void {
			const triangles = trianglesOf(vertices);
			if (!triangles) return;
			const { node, indices, stray } = triangles;
			const mesh = describeAttachment(vertices.attachment);
			if (indices.length % 3 !== 0) {
				report({
					at: node,
					message: `The triangles of ${mesh} have ${counted(indices.length, "index", "indices")}, which is not a multiple of 3; the renderer misreads all that follows.`,
				});
			} else if (stray >= 0) {
				report({
					at: node.item(stray) ?? node,
					message: `Triangle ${Math.floor(stray / 3)} uses vertex ${indices[stray]}, but ${mesh} has vertices 0 to ${vertices.vertexCount - 1}; the renderer draws garbage.`,
					followsOn: !vertices.layout,
				});
			}
		},
	},
};

export interface Triangles {
	readonly node: JsonNode;
	readonly indices: readonly number[];
	/** The place of the first index that is no vertex, or -1. */
	readonly stray: number;
}

export const trianglesOf = memoised(({ attachment, vertexCount }: Vertices): Triangles | undefined => {
	const node = attachment.kind === "mesh" ? attachment.node.member("triangles") : undefined;
	if (!node?.isNumberArray) return undefined;
	const indices = node.numbers();
	return {
		node,
		indices,
		stray: indices.findIndex((index) => !Number.isInteger(index) || index < 0 || index >= vertexCount),
	};
});
