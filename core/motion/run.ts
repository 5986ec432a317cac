import { clamped } from "../base/numbers";
import type { JsonNode } from "../json/json-node";
import type { DeformKey, DeformTimeline } from "../rig/deform";
import type { Rig } from "../rig/rig";
import { type Surface, surfaceOf } from "./surface";

/** The numbers of a deform key that moves something. */
export interface Run {
	readonly key: DeformKey;
	/** The key's `vertices`. */
	readonly node: JsonNode;
	readonly offset: number;
	readonly numbers: readonly number[];
	/** The size of the largest number. */
	readonly largest: number;
	readonly sumOfSquares: number;
	readonly surface: Surface;
}

/** A deform timeline with its numbers read, once for all the rules that weigh them. */
export interface DeformRuns extends DeformTimeline {
	/** In the order of the keys. None when the attachment's shape cannot be read. */
	readonly runs: readonly Run[];
}

export function withRuns(rig: Rig, { timeline, attachment, layout, keys }: DeformTimeline): DeformRuns {
	const runs: Run[] = [];
	for (const key of keys) {
		if (!attachment || !key.run || key.runLength === 0 || !isIndex(key.offset)) continue;
		const surface = runs[0]?.surface ?? surfaceOf(rig, attachment);
		if (!surface) break;
		const run = withNumbers({ key, node: key.run, offset: key.offset, surface }, key.run.numbers());
		if (run.largest > 0) runs.push(run);
	}
	return { timeline, attachment, layout, keys, runs };
}

/** An offset is halved by a shift, which wraps past 32 bits. A walk from there to the run's end would take hours. */
function isIndex(offset: number): boolean {
	return (offset | 0) === offset;
}

export function withNumbers(
	{ key, node, offset, surface }: Pick<Run, "key" | "node" | "offset" | "surface">,
	numbers: readonly number[],
): Run {
	let largest = 0;
	let sumOfSquares = 0;
	for (let at = 0; at < numbers.length; at++) {
		const value = numbers[at] ?? 0;
		if (Math.abs(value) > largest) largest = Math.abs(value);
		sumOfSquares += value * value;
	}
	return { key, node, offset, numbers, largest, sumOfSquares, surface };
}

/** The number that a run written from `offset` puts at an index of the deform. */
export function numberAt({ numbers }: Run, offset: number, index: number): number {
	const at = index - offset;
	return at >= 0 && at < numbers.length ? (numbers[at] ?? 0) : 0;
}

/** The runs of the keys nearest to this one. */
export function runsAround(run: Run, runs: readonly Run[], index = runs.indexOf(run)): Run[] {
	const first = clamped(index - REACH, 0, runs.length - 2 * REACH - 1);
	return runs.slice(first, first + 2 * REACH + 1).filter((other) => other !== run);
}

const REACH = 2;

/** How far a run written from `offset` moves the vertices that it reaches: x and y of each, from `first` on. */
export interface Moves {
	readonly first: number;
	readonly values: readonly number[];
}

export function movesOf(run: Run, offset: number): Moves {
	const { pulls, layout } = run.surface;
	if (!layout.influencesBefore && offset % 2 === 0 && run.numbers.length % 2 === 0)
		return { first: offset / 2, values: run.numbers };
	const first = pulls[offset >> 1]?.vertex ?? 0;
	const values: number[] = [];
	for (let pair = offset >> 1; pair * 2 < offset + run.numbers.length; pair++) {
		const pull = pulls[pair];
		if (!pull) break;
		const { a, b, c, d } = pull.axes;
		const u = numberAt(run, offset, pair * 2) * pull.weight;
		const v = numberAt(run, offset, pair * 2 + 1) * pull.weight;
		const at = (pull.vertex - first) * 2;
		if (at === values.length) values.push(0, 0);
		values[at] = (values[at] ?? 0) + a * u + b * v;
		values[at + 1] = (values[at + 1] ?? 0) + c * u + d * v;
	}
	return { first, values };
}

/** A vertex's move along x (0) or y (1). */
export function moveAlong({ first, values }: Moves, vertex: number, axis: number): number {
	const at = (vertex - first) * 2 + axis;
	return at >= 0 && at < values.length ? (values[at] ?? 0) : 0;
}
