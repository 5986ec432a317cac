import { isPairPerVertex } from "../../motion/pair-per-vertex";
import { numberAt, type Run } from "../../motion/run";
import type { Fix } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import { SAIL_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { aboutKey } from "./about-key";
import { slipsIn } from "./deform-run-slipped";
import { rewriteRun } from "./run-fixes";

export const deformPairPerVertex: Rule = {
	code: "deform-pair-per-vertex",
	severity: "suspicion",
	effect: "misplays",
	what: "A deform key of a weighted mesh has no offset and is exactly a pair for each vertex long, and its numbers do not show that they were written for each bone.",
	why: "A weighted mesh takes a pair for each bone influence, so the numbers land on the wrong vertices. An export can have such a run by chance, so this is only a suspicion.",
	example: {
		at: `${SAIL_DEFORM}/0`,
		bad: '{ "vertices": [ 0, 9, 0, 9, 0, 9, 0, 9 ] }',
		good: '{ "vertices": [ 0, 9, 0, 9, 0, 9, 0, 9, 0, 9, 0, 9 ] }',
	},
	check: {
		deformInMotion(deform, { motion, report }): void {
			let slipped: Set<Run> | undefined;
			for (const run of deform.runs) {
				if (!deform.attachment || !isPairPerVertex(run, motion)) continue;
				slipped ??= new Set(slipsIn(deform.runs, motion).map(({ fit }) => fit.run));
				if (slipped.has(run)) continue;
				const { vertexCount, deformLength } = run.surface.layout;
				const misled = run.surface.pulls.filter(({ vertex }, pair) => vertex !== pair).map(({ vertex }) => vertex);
				report({
					at: run.node,
					message: `These ${vertexCount * 2} numbers are a pair for each vertex, but ${describeAttachment(deform.attachment)} takes ${deformLength}, a pair for each bone influence.`,
					...aboutKey(motion, deform, run.key, misled),
					fix: () => pairForEachBone(run),
				});
			}
		},
	},
};

/** Each pair is taken as a move in the world, and turned into the space of each of its vertex's bones. */
function pairForEachBone(run: Run): Fix | undefined {
	const numbers = run.surface.pulls.flatMap(({ vertex, axes: { a, b, c, d } }) => {
		const [x, y] = [numberAt(run, 0, vertex * 2), numberAt(run, 0, vertex * 2 + 1)];
		return [(d * x - b * y) / (a * d - b * c), (a * y - c * x) / (a * d - b * c)];
	});
	return numbers.every(Number.isFinite) ? rewriteRun(run, "Write a pair for each bone influence", numbers) : undefined;
}
