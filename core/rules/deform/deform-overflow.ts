import { memoised } from "../../base/memoised";
import { counted } from "../../base/wording";
import type { JsonNode } from "../../json/json-node";
import { otherOffsets } from "../../motion/better-offset";
import { type Run, runsAround, withRuns } from "../../motion/run";
import { RunFit } from "../../motion/run-fit";
import type { Fix } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import type { DeformTimeline } from "../../rig/deform";
import type { Rig } from "../../rig/rig";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { setOffset } from "./run-fixes";

export const deformOverflow: Rule = {
	code: "deform-overflow",
	severity: "error",
	effect: "misplays",
	what: "A deform key's run ends past the attachment's numbers: a pair for each vertex, or for each bone influence when it is weighted.",
	why: "JavaScript drops what does not fit. Java and C# throw, and C++ writes past the end of the array.",
	example: {
		at: `${FLAG_DEFORM}/0`,
		bad: '{ "offset": 6, "vertices": [ 4, 9, 4, 9 ] }',
		good: '{ "offset": 4, "vertices": [ 4, 9, 4, 9 ] }',
	},
	check: {
		deform(deform, { rig, report }): void {
			const { attachment, layout, keys } = deform;
			if (!attachment || !layout) return;
			const { deformLength, influencesBefore } = layout;
			for (const { offset, offsetNode, run, runLength } of keys) {
				const excess = Math.min(offset + runLength - deformLength, runLength);
				if (!run || !(excess > 0) || offset < 0 || !Number.isInteger(offset)) continue;
				const room = `${deformLength}${influencesBefore ? ", a pair for each bone influence" : ""}`;
				const lost =
					excess === runLength
						? "none of them fit"
						: excess === 1
							? "the last does not fit"
							: `the last ${excess} do not fit`;
				report({
					at: runLength > deformLength ? run : (offsetNode ?? run),
					message: `This key writes ${counted(runLength, "number")} from index ${offset}, but ${describeAttachment(attachment)} has ${room}; ${lost}.`,
					related: { at: attachment.node.nameSpan ?? attachment.node, message: "The attachment." },
					fix: () => moveToFit(run, runsOf(deform, rig).runs),
				});
			}
		},
	},
};

const runsOf = memoised((deform: DeformTimeline, rig: Rig) => withRuns(rig, deform));

/** The likeliest offsets at which the run has room. */
function moveToFit(node: JsonNode, runs: readonly Run[]): Fix[] {
	const run = runs.find((other) => other.node === node);
	if (!run) return [];
	const others = runsAround(run, runs);
	return otherOffsets(new RunFit(run, others), others, false).map(({ offset }) => setOffset(run, offset));
}
