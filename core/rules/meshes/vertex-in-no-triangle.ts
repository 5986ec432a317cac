import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";
import { trianglesOf } from "./invalid-triangles";

export const vertexInNoTriangle: Rule = {
	code: "vertex-in-no-triangle",
	severity: "warning",
	effect: "misplays",
	what: "A mesh has a vertex that none of its triangles uses.",
	why: "That part of the image is not drawn, and moving the vertex does nothing.",
	example: { at: `${FLAG}/triangles`, bad: "[ 0, 1, 2 ]", good: "[ 0, 1, 2, 2, 3, 0 ]" },
	check: {
		vertices(vertices, { report }): void {
			const triangles = vertices.layout && trianglesOf(vertices);
			if (!triangles || triangles.stray >= 0) return;
			const used = new Uint8Array(vertices.vertexCount);
			for (const index of triangles.indices) used[index] = 1;
			const unused = used.indexOf(0);
			if (unused < 0) return;
			report({
				at: triangles.node,
				message: `Vertex ${unused} of ${describeAttachment(vertices.attachment)} is in no triangle, so nothing is drawn there.`,
			});
		},
	},
};
