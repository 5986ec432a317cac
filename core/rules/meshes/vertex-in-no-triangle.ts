import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const vertexInNoTriangle: Rule = {
	code: "vertex-in-no-triangle",
	severity: "warning",
	effect: "misplays",
	what: "A mesh has a vertex that none of its triangles uses.",
	why: "That part of the image is not drawn, and moving the vertex does nothing.",
	example: { at: `${FLAG}/triangles`, bad: "[ 0, 1, 2 ]", good: "[ 0, 1, 2, 2, 3, 0 ]" },
	check: {
		triangles({ vertices, node, indices, stray }, { report }): void {
			if (!vertices.layout || stray >= 0) return;
			const used = new Array<boolean>(vertices.vertexCount).fill(false);
			for (const index of indices) used[index] = true;
			const unused = used.indexOf(false);
			if (unused < 0) return;
			report({
				at: node,
				message: `Vertex ${unused} of ${describeAttachment(vertices.attachment)} is in no triangle, so nothing is drawn there.`,
			});
		},
	},
};
