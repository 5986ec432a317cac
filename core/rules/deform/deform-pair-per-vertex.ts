import { describeAttachment } from "../../rig/attachments";
import type { Rule } from "../rule";

export const deformPairPerVertex: Rule = {
	code: "deform-pair-per-vertex",
	severity: "hint",
	effect: "misplays",
	what: "A deform key of a weighted mesh has no offset, is exactly a pair for each vertex long, and ends inside a vertex.",
	why: "A weighted mesh takes a pair for each bone influence, so the numbers land on the wrong vertices. An export can have such a run by chance, so this is only a suspicion.",
	example: {
		at: "/animations/wave/attachments/default/cloth/sail/deform/0",
		bad: '{ "vertices": [ 0, 9, 0, 9, 0, 9, 0, 9 ] }',
		good: '{ "vertices": [ 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9 ] }',
	},
	check: {
		deform({ attachment, layout, keys }, { report }): void {
			if (!attachment || !layout?.influencesBefore) return;
			const { vertexCount, deformLength, influencesBefore } = layout;
			for (const { offset, run, runLength } of keys) {
				if (!run || offset !== 0 || runLength !== vertexCount * 2 || influencesBefore.includes(vertexCount)) continue;
				report({
					at: run,
					message: `These ${runLength} numbers are a pair for each vertex, but ${describeAttachment(attachment)} takes ${deformLength}, a pair for each bone influence.`,
				});
			}
		},
	},
};
