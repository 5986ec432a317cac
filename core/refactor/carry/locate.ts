import { clamped } from "../../base/numbers";
import type { Vector } from "../../protocol/picture-intents";
import { distance, weightedSum } from "./shape";

/** One vertex's part in a blend. The weights of a blend add up to 1. */
export interface Share {
	readonly vertex: number;
	readonly weight: number;
}

/**
 * Finds the nearest point on any of the triangles or sides, as a blend of its corners. Where several are as near, as in
 * a mesh that shows one part of its image twice, the one with the least `cost` wins.
 */
export function locatorFor(
	points: readonly Vector[],
	faces: readonly (readonly number[])[],
): (point: Vector, cost?: (blend: readonly Share[]) => number) => Share[] {
	const pointOf = (vertex: number): Vector => points[vertex] ?? { x: 0, y: 0 };
	const root = treeOf(faces.map((face) => boxAround(face.map(pointOf), face)));
	return (point, cost = () => 0) => {
		let best = { blend: [] as Share[], gap: Number.POSITIVE_INFINITY };
		let ties = 0;
		const waiting = [root];
		for (let box = waiting.pop(); box && ties < MOST_TIES; box = waiting.pop()) {
			if (gapTo(box, point) > best.gap + AS_NEAR) continue;
			waiting.push(...box.halves.toSorted((one, other) => gapTo(other, point) - gapTo(one, point)));
			if (!box.face) continue;
			const blend = nearestOn(box.face, pointOf, point);
			const gap = gapOf(blend, pointOf, point);
			const isTie = Math.abs(gap - best.gap) <= AS_NEAR;
			if (isTie) ties++;
			if (isTie ? cost(blend) < cost(best.blend) : gap < best.gap) best = { blend, gap };
		}
		return best.blend.filter(({ weight }) => weight > 0);
	};
}

const AS_NEAR = 1e-7;
/** Keeps the search short in a mesh whose triangles all lie on one spot. */
const MOST_TIES = 32;

interface Box {
	readonly least: Vector;
	readonly most: Vector;
	readonly face: readonly number[] | undefined;
	readonly halves: readonly Box[];
}

function treeOf(boxes: readonly Box[]): Box {
	const [lows, highs] = [boxes.map((box) => box.least), boxes.map((box) => box.most)];
	const [least, most] = [extremeOf(lows, Math.min), extremeOf(highs, Math.max)];
	if (boxes.length <= 2) return { least, most, face: undefined, halves: boxes };
	const axis = most.x - least.x > most.y - least.y ? "x" : "y";
	const sorted = boxes.toSorted(ALONG[axis]);
	const middle = sorted.length >> 1;
	return { least, most, face: undefined, halves: [treeOf(sorted.slice(0, middle)), treeOf(sorted.slice(middle))] };
}

const ALONG = {
	x: (one: Box, other: Box): number => one.least.x + one.most.x - other.least.x - other.most.x,
	y: (one: Box, other: Box): number => one.least.y + one.most.y - other.least.y - other.most.y,
};

function boxAround(points: readonly Vector[], face: readonly number[]): Box {
	return { least: extremeOf(points, Math.min), most: extremeOf(points, Math.max), face, halves: [] };
}

function extremeOf(points: readonly Vector[], pick: (one: number, other: number) => number): Vector {
	let { x, y } = points[0] ?? { x: 0, y: 0 };
	for (const point of points) {
		x = pick(x, point.x);
		y = pick(y, point.y);
	}
	return { x, y };
}

function gapTo({ least, most }: Box, point: Vector): number {
	return distance(point, { x: clamped(point.x, least.x, most.x), y: clamped(point.y, least.y, most.y) });
}

function gapOf(blend: readonly Share[], pointOf: (vertex: number) => Vector, point: Vector): number {
	return distance(
		point,
		weightedSum(blend, ({ vertex }) => pointOf(vertex)),
	);
}

function nearestOn(face: readonly number[], pointOf: (vertex: number) => Vector, point: Vector): Share[] {
	const cornerAfter = (at: number, steps: number): number => face[(at + steps) % face.length] ?? 0;
	const areas = face.map((_, at) => {
		const [from, to] = [pointOf(cornerAfter(at, 1)), pointOf(cornerAfter(at, 2))];
		return (from.x - point.x) * (to.y - point.y) - (to.x - point.x) * (from.y - point.y);
	});
	const whole = areas.reduce((sum, area) => sum + area);
	if (face.length === 3 && whole !== 0 && areas.every((area) => area / whole >= 0)) {
		return face.map((vertex, at) => ({ vertex, weight: (areas[at] ?? 0) / whole }));
	}
	const onSides = face.map((vertex, at) => {
		const next = cornerAfter(at, 1);
		const [from, to] = [pointOf(vertex), pointOf(next)];
		const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
		const weight = clamped(along / distance(from, to) ** 2 || 0, 0, 1);
		return [
			{ vertex, weight: 1 - weight },
			{ vertex: next, weight },
		];
	});
	return onSides.reduce((best, side) => (gapOf(side, pointOf, point) < gapOf(best, pointOf, point) ? side : best));
}
