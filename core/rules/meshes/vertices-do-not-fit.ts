import { capitalised, counted, quote } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import { describeAttachment } from "../../rig/attachments";
import type { Vertices } from "../../rig/vertices";
import { FLAG } from "../example-places";
import type { Rule } from "../rule";

export const verticesDoNotFit: Rule = {
	code: "vertices-do-not-fit",
	severity: "error",
	effect: "breaks",
	what: "`vertices` is neither a pair for each vertex nor a complete list of weights for each.",
	why: "Any other length than a pair for each vertex is read as weights. The runtime then throws on drawing, gives NaN, or takes a coordinate for a count and never returns.",
	example: {
		at: `${FLAG}/vertices`,
		bad: "[ 0, -20, 100, -20, 100, 20 ]",
		good: "[ 0, -20, 100, -20, 100, 20, 0, 20 ]",
	},
	check: {
		vertices({ attachment, node, vertexCount, layout, readable }, { report }): void {
			if (layout) return;
			const statedBy = attachment.kind === "mesh" ? "uvs" : "vertexCount";
			const expected = `${describeAttachment(attachment)} has ${counted(vertexCount, "vertex", "vertices")} by its ${quote(statedBy)}`;
			report({
				at: node,
				message: () => capitalised(`${expected}, but ${shortfall(node, vertexCount, readable)}.`),
				related: { at: attachment.node.member(statedBy) ?? node, message: "This sets the number of vertices." },
			});
		},
		mesh(attachment, { report }): void {
			const uvs = attachment.node.member("uvs");
			if (!uvs?.isNumberArray || uvs.length % 2 === 0) return;
			report({
				at: uvs,
				message: `"uvs" has ${counted(uvs.length, "number")}, but needs a u and a v for each vertex; the runtime misreads the mesh.`,
			});
		},
	},
};

function shortfall(node: JsonNode, vertexCount: number, { vertices, end }: Vertices["readable"]): string {
	if (vertices > 0 && end === node.length)
		return `these are the weights of ${vertices}; the runtime draws garbage or throws`;
	// Weights take at least five numbers a vertex, so a much shorter array was meant as plain positions.
	if (vertices === 0 || node.length < vertexCount * 3) {
		return `there are ${node.length} numbers here, not ${vertexCount * 2}; the runtime misreads them as weights`;
	}
	const count = node.item(end)?.number ?? 0;
	const why =
		Number.isInteger(count) && count > 0
			? `its ${counted(count, "influence is", "influences are")} cut off`
			: `${count} is no count of bones`;
	return `the weights break down at vertex ${vertices}, number ${end}: ${why}; the runtime gives NaN, throws or never returns`;
}
