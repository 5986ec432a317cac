import { describeAttachment } from "../../rig/attachments";
import type { Vertices } from "../../rig/vertices";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const vertexInNoTriangle: Rule = {
	code: "vertex-in-no-triangle",
	severity: "warning",
	effect: "misplays",
	what: "A mesh has a vertex that none of its triangles uses. It is a hint when the triangles fill the outline without it, as in some exports.",
	why: "That part of the image is not drawn, and moving the vertex does nothing.",
	example: { at: `${FLAG}/triangles`, bad: "[ 0, 1, 2 ]", good: "[ 0, 1, 2, 2, 3, 0 ]" },
	check: {
		triangles({ vertices, node, indices, stray, unused }, { report }): void {
			if (!vertices.layout || stray >= 0 || unused < 0) return;
			const found = `Vertex ${unused} of ${describeAttachment(vertices.attachment)} is in no triangle`;
			if (fillsOutline(vertices, indices))
				report({ at: node, severity: "hint", effect: "harmless", message: `${found}, so moving it does nothing.` });
			else report({ at: node, message: `${found}, so part of the image is not drawn.` });
		},
	},
};

/** The outline is the first `hull` vertices. Areas are taken in the image, where weights play no part. */
function fillsOutline({ attachment: { node }, vertexCount }: Vertices, indices: readonly number[]): boolean {
	const uvs = node.member("uvs")?.numbers() ?? [];
	const areaOf = (corners: readonly number[]): number => {
		const [u, v] = [(corner = 0) => uvs[corner * 2] ?? 0, (corner = 0) => uvs[corner * 2 + 1] ?? 0];
		return Math.abs(
			corners.reduce((sum, to, at) => sum + u(corners.at(at - 1)) * v(to) - u(to) * v(corners.at(at - 1)), 0),
		);
	};
	let drawn = 0;
	for (let first = 0; first < indices.length; first += 3) drawn += areaOf(indices.slice(first, first + 3));
	const hull = Math.min(node.member("hull")?.number || vertexCount, vertexCount);
	return drawn > 0 && drawn >= areaOf(Array.from({ length: hull }, (_, vertex) => vertex)) * (1 - ROUNDING);
}

const ROUNDING = 0.001;
