import { rounded } from "../../base/numbers";
import { type Run, runsAround } from "../../motion/run";
import type { Fix } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import { verticesMovedBy } from "../../rig/deform";
import { vertexOfDeformNumber } from "../../rig/vertices";
import { FLAG_DEFORM } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { aboutKey } from "./about-key";
import { holdsPositions } from "./deform-holds-positions";
import { rewriteRun } from "./run-fixes";

export const deformTooLarge: Rule = {
	code: "deform-too-large",
	severity: "suspicion",
	effect: "misplays",
	what: "One number of a deform key, or the whole key, is far larger than the others of its timeline, and large for its mesh.",
	why: "A lost decimal point throws a vertex far out of the mesh.",
	example: {
		at: `${FLAG_DEFORM}/0`,
		bad: '{ "offset": 2, "vertices": [ 4.5, 9.25, 4.5, 925 ] }',
		good: '{ "offset": 2, "vertices": [ 4.5, 9.25, 4.5, 9.25 ] }',
	},
	check: {
		deformInMotion(deform, { motion, report }): void {
			for (const [run, at] of excessIn(deform.runs)) {
				const { layout, size } = run.surface;
				const item = at === undefined ? undefined : run.node.item(at);
				const vertex = vertexOfDeformNumber(layout, run.offset + (at ?? 0));
				const mesh = `${deform.attachment ? describeAttachment(deform.attachment) : "its mesh"} is ${rounded(size, 0)} across`;
				const others = (): Run[] => runsAround(run, deform.runs);
				report({
					at: item ?? run.node,
					message: item
						? `This moves vertex ${vertex} by ${rounded(run.largest, 1)}, far more than the rest, and ${mesh}; is a decimal point lost?`
						: `This key moves vertices by up to ${rounded(run.largest, 1)}, but ${mesh}; is a decimal point lost?`,
					...aboutKey(motion, deform, run.key, item ? [vertex] : verticesMovedBy(run.key, layout)),
					fix: () =>
						item && at !== undefined
							? likeliestValues(run, at, others()).map((value) => changeTo(item, value, false))
							: scaleDown(run, others()),
				});
			}
		},
	},
};

/** The runs that are too large, each with the index of the one number that is, if it is only one. */
export function excessIn(runs: readonly Run[]): ReadonlyMap<Run, number | undefined> {
	const excess = new Map<Run, number | undefined>();
	for (const [index, run] of runs.entries()) {
		const { numbers, largest, surface } = run;
		// Most runs have several numbers near their largest, and stay near their mesh.
		if (run.sumOfSquares > largest ** 2 * (1 + numbers.length / STANDS_OUT ** 2) && largest < surface.size) continue;
		let at = -1;
		let next = 0;
		for (let place = 0; place < numbers.length; place++) {
			const size = Math.abs(numbers[place] ?? 0);
			if (size === largest && at < 0) at = place;
			else next = Math.max(next, size);
		}
		const axes = surface.pulls[(run.offset + at) >> 1]?.axes;
		if (!axes) continue;
		const reach = (largest * Math.sqrt(Math.abs(axes.a * axes.d - axes.b * axes.c))) / surface.size;
		const standsOut = largest > STANDS_OUT * next;
		if (!standsOut && reach < STANDS_OUT ** 2) continue;
		// A key that is copied takes its slip along.
		const others = runsAround(run, runs, index).filter((other) => other.largest !== largest);
		if (others.some((other) => largest < STANDS_OUT * other.largest) || holdsPositions(run)) continue;
		if (!standsOut) excess.set(run, undefined);
		else if (reach > farEnough(run, next)) excess.set(run, at);
	}
	return excess;
}

/** About half way, as ratios go, to the tenfold that a decimal point makes. */
const STANDS_OUT = 3;

/** In sizes of the mesh. One vertex may be pulled far on purpose, so it takes less only where the run has other habits. */
function farEnough({ numbers, largest }: Run, next: number): number {
	const moving = numbers.filter((value) => Math.abs(value) > next / 10 && Math.abs(value) > largest / 1e9);
	const fractions = numbers.filter((value) => !Number.isInteger(value)).length;
	const wholes = numbers.filter((value) => Number.isInteger(value) && value !== 0).length;
	if (Number.isInteger(largest) && wholes === 1 && fractions > 0) return fractions > 2 ? 0.1 : 0.5;
	return moving.length > 6 ? 0.1 : 2;
}

/** The number with its point further left: nearest to the size of those around it, and to as many decimals as they have. */
function likeliestValues(run: Run, at: number, others: readonly Run[]): number[] {
	const written = run.numbers[at] ?? 0;
	const expected = expectedSize(run, at, others);
	const habit = Math.max(...run.numbers.slice(0, 64).map((value) => (Math.abs(value) < 0.001 ? 0 : decimalsOf(value))));
	const oddity = (value: number): number =>
		Math.abs(Math.log(Math.abs(value) / expected)) +
		(Number.isInteger(written) && habit > 0 ? Math.abs(decimalsOf(value) - habit) * (habit > 2 ? 3 : 1) : 0);
	return Array.from({ length: Math.min(Math.ceil(Math.log10(run.largest)) + 3, 12) }, (_, power) =>
		Number((written / 10 ** (power + 1)).toPrecision(15)),
	)
		.sort((a, b) => oddity(a) - oddity(b))
		.slice(0, 2);
}

/** What the same number is in the keys around, and the same axis of the pairs beside it. */
function expectedSize(run: Run, at: number, others: readonly Run[]): number {
	const beside = [at - 2, at + 2].map((place) => run.numbers[place]);
	const around = others.map(({ numbers, offset }) => numbers[run.offset + at - offset]);
	const sizes = [...beside, ...around].flatMap((value) =>
		value && Math.abs(value) > 0.01 && Math.abs(value) < run.largest ? Math.abs(value) : [],
	);
	return sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? run.surface.size / 10;
}

function decimalsOf(value: number): number {
	return String(value).split(".")[1]?.length ?? 0;
}

function scaleDown(run: Run, others: readonly Run[]): Fix {
	const usual =
		Math.max(0, ...others.map(({ largest }) => (largest < run.largest ? largest : 0))) || run.surface.size / 10;
	const divisor = 10 ** Math.max(1, Math.round(Math.log10(run.largest / usual)));
	return rewriteRun(
		run,
		`Divide by ${divisor}`,
		run.numbers.map((value) => value / divisor),
	);
}
