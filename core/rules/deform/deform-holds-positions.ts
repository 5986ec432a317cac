import type { Run } from "../../motion/run";
import { describeAttachment } from "../../rig/attachments";
import { verticesMovedBy } from "../../rig/deform";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { aboutKey } from "./about-key";
import { rewriteRun } from "./run-fixes";

export const deformHoldsPositions: Rule = {
	code: "deform-holds-positions",
	severity: "suspicion",
	effect: "misplays",
	what: "A deform key's numbers are close to the setup positions of the vertices that they move.",
	why: "A deform holds displacements, which are added to the setup. With positions in it, the mesh doubles in size.",
	example: {
		at: `${FLAG_DEFORM}/0`,
		bad: '{ "vertices": [ 0, -20, 104, -11, 104, 29, 0, 20 ] }',
		good: '{ "vertices": [ 0, 0, 4, 9, 4, 9, 0, 0 ] }',
	},
	check: {
		deformInMotion(deform, { motion, report }): void {
			if (!deform.attachment) return;
			for (const run of deform.runs.filter(holdsPositions)) {
				const displacements = (): number[] => run.numbers.map((value, at) => value - setupNumber(run, at));
				report({
					at: run.node,
					message: `These numbers look like positions in ${describeAttachment(deform.attachment)}, but a deform is added to the setup positions.`,
					...aboutKey(motion, deform, run.key, verticesMovedBy(run.key, run.surface.layout)),
					fix: () => rewriteRun(run, "Subtract the setup positions", displacements()),
				});
			}
		},
	},
};

/** True when taking the setup away leaves less than half of the run. */
export function holdsPositions(run: Run): boolean {
	const { numbers, sumOfSquares } = run;
	let left = 0;
	for (let at = 0; at < numbers.length && left * 4 < sumOfSquares; at++)
		left += ((numbers[at] ?? 0) - setupNumber(run, at)) ** 2;
	if (left * 4 >= sumOfSquares || numbers.length < 2) return false;
	// One vertex may well move about as far as it is from its bone, so it must come much closer.
	if (numbers.length < 4) return left * 25 < sumOfSquares;
	// A part that is moved whole, by about its distance from the bone, has no spread.
	return spreadOf(numbers.map((value, at) => value - setupNumber(run, at))) < spreadOf(numbers);
}

function setupNumber({ offset, surface }: Run, at: number): number {
	const pull = surface.pulls[(offset + at) >> 1];
	return ((offset + at) % 2 === 0 ? pull?.x : pull?.y) ?? 0;
}

/** The sum of the squared distances of the x from their mean, and of the y from theirs. */
function spreadOf(numbers: readonly number[]): number {
	return [0, 1].reduce((spread, axis) => {
		const values = numbers.filter((_, at) => at % 2 === axis);
		const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
		return values.reduce((sum, value) => sum + (value - mean) ** 2, spread);
	}, 0);
}
