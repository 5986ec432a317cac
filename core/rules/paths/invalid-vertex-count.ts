import { capitalised, counted } from "../../base/wording";
import { describeAttachment } from "../../rig/attachments";
import { RAIL } from "../example-places";
import type { Rule } from "../rule";

export const invalidVertexCount: Rule = {
	code: "invalid-vertex-count",
	severity: "error",
	effect: "breaks",
	what: "A path's `vertexCount` is not a multiple of 3 or is too small for one curve, or a clipping attachment has fewer than 3 vertices.",
	why: "Each point of a path is a handle, the point and another handle. The runtime throws on anything else, or gives NaN.",
	example: {
		at: RAIL,
		bad: '{ "type": "path", "vertexCount": 4, "vertices": [ 0, 0, 0, 0, 9, 0, 9, 0 ], "lengths": [ 9 ] }',
		good: '{ "type": "path", "vertexCount": 6, "vertices": [ 0, 0, 0, 0, 3, 0, 6, 0, 9, 0, 9, 0 ], "lengths": [ 9, 18 ] }',
	},
	check: {
		undrawnVertices({ attachment, vertexCount, layout }, { report }): void {
			const at = attachment.node.member("vertexCount");
			if (!at || !layout) return;
			const found = capitalised(`${describeAttachment(attachment)} has ${counted(vertexCount, "vertex", "vertices")}`);
			if (attachment.kind === "path" && (vertexCount % 3 !== 0 || vertexCount < 6)) {
				report({
					at,
					message: `${found}, but needs 3 for each point, and at least 2 points; the runtime throws or gives NaN.`,
				});
			} else if (attachment.kind === "clipping" && vertexCount < 3) {
				report({
					at,
					message: `${found}, but needs at least 3 to enclose anything; the runtime throws or clips nothing.`,
				});
			}
		},
	},
};
