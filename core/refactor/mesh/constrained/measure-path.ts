import { angleOf, clamped, lastAtOrBefore } from "../../../base/numbers";
import type { Vector } from "../../../protocol/picture-intents";
import { type FormatVersion, TRAITS } from "../../../protocol/version";
import { cubic } from "../../../rig/curves";
import { distance, type Shape } from "../../carry/shape";

/** A path, measured as roughly as the runtimes measure it. */
export interface MeasuredPath {
	readonly length: number;
	/** The spot a step further along. As in the runtimes, the search for it starts where the last one ended. */
	readonly advance: (step: number) => Spot;
}

interface Spot extends Vector {
	/** In degrees. */
	readonly heading: number;
}

type Curve = readonly [Vector, Vector, Vector, Vector];

// The runtimes take a curve's length from this many chords, and find a spot within it on that many.
const CHORDS_TO_MEASURE = 4;
const CHORDS_TO_PLACE = 10;

export function measurePath({ attachment: { node }, vertices }: Shape, version: FormatVersion): MeasuredPath {
	const isClosed = node.member("closed")?.boolean === true;
	const isSteady = node.member("constantSpeed")?.boolean !== false;
	const vertexAt = (index: number): Vector => vertices.at(index % vertices.length)?.world ?? { x: 0, y: 0 };
	// Each point is stored between its two handles.
	const curveAt = (at: number): Curve => [
		vertexAt(at * 3 + 1),
		vertexAt(at * 3 + 2),
		vertexAt(at * 3 + 3),
		vertexAt(at * 3 + 4),
	];
	const count = vertices.length / 3 - (isClosed ? 0 : 1);
	const marks = isSteady
		? runningTotals(Array.from({ length: count }, (_, at) => marksOn(curveAt(at), CHORDS_TO_MEASURE).at(-1) ?? 0))
		: [0, ...(node.member("lengths")?.numbers() ?? []).slice(0, count)];
	const length = marks.at(-1) ?? 0;
	let [along, curve, chord] = [0, 0, 0];
	const advance = (step: number): Spot => {
		along += step;
		if (!isClosed && along < 0) return beyond(vertexAt(1), vertexAt(1), vertexAt(2), along);
		if (!isClosed && along > length) return beyond(vertexAt(-2), vertexAt(-3), vertexAt(-2), along - length);
		const [at, share] = isClosed
			? pieceAt(marks, along - length * Math.floor(along / length), 0)
			: pieceAt(marks, along, curve);
		const startsAfresh = at !== curve || (isClosed && TRAITS.closedPathSearchesAfresh[version]);
		curve = at;
		if (!isSteady) return spotOn(curveAt(at), share);
		const chords = marksOn(curveAt(at), CHORDS_TO_PLACE);
		const [found, rest] = pieceAt(chords, share * (chords.at(-1) ?? 0), startsAfresh ? 0 : chord);
		chord = found;
		return spotOn(curveAt(at), (found + rest) / CHORDS_TO_PLACE);
	};
	return { length, advance };
}

/** Past its end, an open path goes straight on. */
function beyond(end: Vector, from: Vector, to: Vector, far: number): Spot {
	const radians = Math.atan2(to.y - from.y, to.x - from.x);
	return { x: end.x + far * Math.cos(radians), y: end.y + far * Math.sin(radians), heading: (radians * 180) / Math.PI };
}

/** The piece between two marks that a distance falls in, and how far through it. A distance before `first` is below 0. */
function pieceAt(marks: readonly number[], along: number, first: number): [number, number] {
	const at = clamped(lastAtOrBefore(marks, along), first, marks.length - 2);
	const [from = 0, to = 0] = [marks[at], marks[at + 1]];
	return [at, (along - from) / (to - from) || 0];
}

function marksOn(curve: Curve, chords: number): number[] {
	return runningTotals(
		Array.from({ length: chords }, (_, at) => distance(spotOn(curve, at / chords), spotOn(curve, (at + 1) / chords))),
	);
}

function runningTotals(lengths: readonly number[]): number[] {
	const totals = [0];
	for (const length of lengths) totals.push((totals.at(-1) ?? 0) + length);
	return totals;
}

function spotOn([p0, p1, p2, p3]: Curve, t: number): Spot {
	const u = Math.max(0, t);
	const slope = (axis: "x" | "y"): number =>
		(1 - u) ** 2 * (p1[axis] - p0[axis]) + 2 * u * (1 - u) * (p2[axis] - p1[axis]) + u ** 2 * (p3[axis] - p2[axis]);
	return {
		x: cubic(p0.x, p1.x, p2.x, p3.x, t),
		y: cubic(p0.y, p1.y, p2.y, p3.y, t),
		heading: angleOf(slope("x"), slope("y")),
	};
}
