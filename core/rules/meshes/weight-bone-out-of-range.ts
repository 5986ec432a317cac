import { describeAttachment } from "../../rig/attachments";
import { findInfluence } from "../../rig/vertices";
import { SAIL } from "../example-places";
import type { Rule } from "../rule";

export const weightBoneOutOfRange: Rule = {
	code: "weight-bone-out-of-range",
	severity: "error",
	effect: "breaks",
	what: "A weight's bone index is not that of a bone.",
	why: "The rig loads, and the runtime throws with no location when it draws the attachment.",
	example: { at: `${SAIL}/vertices/1`, bad: "9", good: "1" },
	check: {
		weightedVertices(vertices, { rig: { bones }, report }): void {
			const found = findInfluence(vertices, (bone) => bones.all[bone] === undefined);
			if (!found) return;
			const range = bones.all.length > 0 ? `bones 0 to ${bones.all.length - 1}` : "no bones";
			report({
				at: vertices.node.item(found.at) ?? vertices.node,
				message: `Vertex ${found.vertex} of ${describeAttachment(vertices.attachment)} is weighted to bone ${found.bone}, but the rig has ${range}; drawing throws.`,
				followsOn: !bones.complete,
			});
		},
	},
};
