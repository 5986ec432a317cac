import { capitalised } from "../../base/wording";
import { describeAttachment } from "../../rig/attachments";
import type { Rule } from "../rule";

export const deformWithoutVertices: Rule = {
	code: "deform-without-vertices",
	severity: "error",
	effect: "breaks",
	what: "A region or a point has deform keys.",
	why: "It has no vertices to move. The loader throws with no location, or ignores the keys.",
	example: {
		at: "/animations/wave/attachments/default",
		bad: '{ "fx": { "spark": { "deform": [ {} ] } } }',
		good: '{ "cloth": { "flag": { "deform": [ {} ] } } }',
	},
	check: {
		deform({ timeline, attachment, keys }, { report }): void {
			if (keys.length === 0 || (attachment?.kind !== "region" && attachment?.kind !== "point")) return;
			report({
				at: timeline.node,
				part: "name",
				message: `${capitalised(describeAttachment(attachment))} has no vertices to deform; the runtime throws or ignores these keys.`,
				related: { at: attachment.node, message: "The attachment." },
			});
		},
	},
};
