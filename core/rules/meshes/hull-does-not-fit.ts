import { counted } from "../../base/wording";
import { describeAttachment } from "../../rig/attachments";
import { FLAG } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const hullDoesNotFit: Rule = {
	code: "hull-does-not-fit",
	severity: "suspicion",
	effect: "harmless",
	what: "A mesh's `hull` is not the number of vertices on the outline of its triangles.",
	why: "The pose is the same, but the editor's import takes the first `hull` vertices for the outline, and from 4.2 the binary format works out the number of triangles from it.",
	example: { at: `${FLAG}/hull`, bad: "3", good: "4" },
	check: {
		triangles({ vertices: { attachment, vertexCount, layout }, indices, stray, unused }, { report }): void {
			const at = attachment.node.member("hull");
			const hull = at?.number ?? 0;
			if (!at || hull <= 0 || hull > vertexCount || !layout || stray >= 0 || indices.length % 3 !== 0) return;
			// Euler's formula, for triangles that fill one outline and use every vertex.
			const implied = 2 * vertexCount - 2 - indices.length / 3;
			if (hull === implied || unused >= 0) return;
			const outline = outlineOf(indices, vertexCount);
			if (outline.size === hull || outline.size === 0) return;
			const comesFirst = [...outline].every((vertex) => vertex < outline.size);
			// The editor may leave out a sliver at the edge, which takes a vertex of the hull off the outline.
			if (!comesFirst && [...outline].every((vertex) => vertex < hull)) return;
			report({
				at,
				message: `The hull is ${hull}, but the triangles of ${describeAttachment(attachment)} have ${counted(outline.size, "vertex", "vertices")} on their outline${comesFirst ? "" : ", which must come first"}.`,
				fix: () => (comesFirst ? changeTo(at, outline.size, false) : undefined),
			});
		},
	},
};

/** The vertices of the edges that only one triangle has. */
function outlineOf(indices: readonly number[], vertexCount: number): Set<number> {
	const open = new Set<number>();
	for (const [at, from] of indices.entries()) {
		const to = indices[at % 3 === 2 ? at - 2 : at + 1] ?? from;
		const edge = Math.min(from, to) * vertexCount + Math.max(from, to);
		if (!open.delete(edge)) open.add(edge);
	}
	return new Set([...open].flatMap((edge) => [Math.floor(edge / vertexCount), edge % vertexCount]));
}
