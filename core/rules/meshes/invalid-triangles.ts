import { counted } from "../../base/wording";
import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const invalidTriangles: Rule = {
	code: "invalid-triangles",
	severity: "error",
	effect: "breaks",
	what: "`triangles` is not a multiple of 3 long, has an index that is no vertex of the mesh, or has a triangle with one vertex twice.",
	why: "The list goes to the renderer unchecked, which then draws with another attachment's vertices.",
	example: { at: `${FLAG}/triangles`, bad: "[ 0, 1, 2, 2, 4, 0 ]", good: "[ 0, 1, 2, 2, 3, 0 ]" },
	check: {
		triangles({ vertices, node, indices, stray }, { report }): void {
			const repeated = repeatedCorner(indices);
			if (indices.length % 3 === 0 && stray < 0 && repeated < 0) return;
			const mesh = describeAttachment(vertices.attachment);
			if (indices.length % 3 !== 0) {
				report({
					at: node,
					message: `The triangles of ${mesh} have ${counted(indices.length, "index", "indices")}, not a multiple of 3; the renderer misreads them.`,
				});
			} else if (stray < 0) {
				report({
					at: node.item(repeated) ?? node,
					message: `Triangle ${Math.floor(repeated / 3)} of ${mesh} uses vertex ${indices[repeated]} twice; it draws nothing, and gives NaN when clipped.`,
				});
			} else {
				report({
					at: node.item(stray) ?? node,
					message: `Triangle ${Math.floor(stray / 3)} uses vertex ${indices[stray]}, but ${mesh} has vertices 0 to ${vertices.vertexCount - 1}; the renderer draws garbage.`,
					followsOn: !vertices.layout,
				});
			}
		},
	},
};

/** The place of the first index that its triangle has already, or -1. */
function repeatedCorner(indices: readonly number[]): number {
	for (let at = 0; at + 2 < indices.length; at += 3) {
		if (indices[at + 1] === indices[at]) return at + 1;
		if (indices[at + 2] === indices[at] || indices[at + 2] === indices[at + 1]) return at + 2;
	}
	return -1;
}
