import { rounded } from "../../base/numbers";
import { signedArea } from "../../base/signed-area";
import { counted, listed } from "../../base/wording";
import type { Vector } from "../../protocol/picture-intents";
import { displacementsOf } from "../../rig/deform";
import type { Rig } from "../../rig/rig";
import { distance, inWorld, pairAt, type Shape, shapeOf, weightedSum } from "../carry/shape";
import { constrainedSetup } from "./constrained/constrained-setup";
import type { Mesh, MeshShape } from "./mesh";
import { UNSEEN } from "./plane";

/** A mesh that has just been split around a new vertex. */
interface Split {
	readonly shape: MeshShape;
	readonly added: number;
	/** Puts the new vertex among the places of the old ones. */
	readonly withAdded: (places: readonly Vector[]) => Vector[];
}

type Corners = readonly number[];

/** Two triangles shared the edge `from`, and now share `to`, the other diagonal of the same four corners. */
interface Turn {
	readonly from: Corners;
	readonly to: Corners;
}

export interface Triangulation {
	readonly triangles: readonly Corners[];
	/** In degrees: the narrowest angle of the triangles at the new vertex, as far as that matters. */
	readonly narrowest: number;
	readonly sideEffects: readonly string[];
}

/** Turns edges around a new vertex until that widens no thin triangle, and says what it does to the picture. */
export function avoidSlivers(rig: Rig, mesh: Mesh, split: Split): Triangulation {
	const { shape, added, withAdded } = split;
	const { attachment } = mesh.own;
	const triangles = [...shape.triangles];
	const before = shapeOf(rig, attachment, undefined, constrainedSetup(rig, attachment.skin).pose);
	if (!before) return unturned(shape);
	const places = withAdded(before.vertices.map(({ world }) => world));
	const turns = turnEdges(triangles, split, places);

	const narrowest = triangles.reduce(
		(least, corners) => (corners.includes(added) ? Math.min(least, leastAngle(corners, places)) : least),
		THIN,
	);
	return { triangles, narrowest, sideEffects: turns.length > 0 ? describeTurns(turns, mesh, before, split) : [] };
}

export function unturned({ triangles }: MeshShape): Triangulation {
	return { triangles, narrowest: THIN, sideEffects: [] };
}

/** In degrees. A triangle with a narrower angle is widened where it can be. */
const THIN = 25;

/** Changes `triangles` in place. Each turn widens the narrowest angle of its two triangles, so none is ever undone. */
function turnEdges(triangles: Corners[], { shape, added }: Split, places: readonly Vector[]): Turn[] {
	const keyOf = (one = 0, other = 0): number => Math.min(one, other) * places.length + Math.max(one, other);
	const sidesOf = (corners: Corners): number[] => corners.map((corner, at) => keyOf(corner, corners.at(at - 1)));
	const drawnByArtist = new Set(shape.edges.map(([one, other]) => keyOf(one, other)));
	const owners = new Map<number, Set<number>>();
	const own = (index: number): void => {
		for (const side of sidesOf(triangles[index] ?? [])) owners.set(side, (owners.get(side) ?? new Set()).add(index));
	};
	for (const index of triangles.keys()) own(index);
	const planes = [shape.uvs, places.flatMap(({ x, y }) => [x, y])];
	const narrowest = (pair: readonly Corners[]): number => Math.min(...pair.map((it) => leastAngle(it, places)));

	const turns: Turn[] = [];
	const waiting = triangles.flatMap((corners) => (corners.includes(added) ? sidesOf(corners) : []));
	for (const side of waiting) {
		const indices = [...(owners.get(side) ?? [])];
		if (indices.length !== 2 || drawnByArtist.has(side)) continue;
		const from = [Math.floor(side / places.length), side % places.length];
		const pair = indices.map((index) => triangles[index] ?? []);
		const to = pair.flatMap((corners) => corners.filter((corner) => !from.includes(corner)));
		if (![...from, ...to].includes(added) || owners.get(keyOf(...to))?.size) continue;
		// Each gives up one end of the edge for the other's tip, which keeps its winding unless the four make a dent.
		const turned = pair.map((corners, at) => corners.map((it) => (it === from[at] ? (to[1 - at] ?? it) : it)));
		const staysFlat = planes.every((plane) =>
			turned.every((corners, at) => signedArea(plane, corners, 0) * signedArea(plane, pair[at] ?? [], 0) > 0),
		);
		if (!staysFlat || !(narrowest(pair) < Math.min(THIN, narrowest(turned) - LEAST_GAIN))) continue;
		if (shiftOf({ from, to }, shape.uvs, places) > MOST_SHIFT) continue;
		for (const [at, index] of indices.entries()) {
			for (const old of sidesOf(pair[at] ?? [])) owners.get(old)?.delete(index);
			triangles[index] = turned[at] ?? [];
			own(index);
		}
		turns.push({ from, to });
		waiting.push(...turned.flatMap(sidesOf));
	}
	return turns;
}

/** In degrees. Less is not worth a change to the picture. */
const LEAST_GAIN = 0.1;
/** In units, in the setup pose. An edge that matters more is a crease that the artist meant. */
const MOST_SHIFT = 0.5;

function leastAngle(corners: Corners, places: readonly Vector[]): number {
	const points = corners.map((corner) => places[corner] ?? { x: 0, y: 0 });
	const angles = points.map(({ x, y }, at) => {
		const [one = 0, other = 0] = [1, 2].map((step) => {
			const end = points[(at + step) % 3] ?? { x, y };
			return Math.atan2(end.y - y, end.x - x);
		});
		return Math.acos(Math.cos(one - other));
	});
	return (Math.min(...angles) * 180) / Math.PI;
}

function describeTurns(turns: readonly Turn[], mesh: Mesh, before: Shape, { shape, withAdded }: Split): string[] {
	const shiftWith = (deform: readonly number[]): number => {
		const places = before.vertices.map(({ pulls }) =>
			weightedSum(pulls, (pull) => {
				const step = pairAt(deform, pull.at);
				return inWorld({ ...pull, x: pull.x + step.x, y: pull.y + step.y });
			}),
		);
		const all = withAdded(places);
		return turns.reduce((most, turn) => Math.max(most, shiftOf(turn, shape.uvs, all)), 0);
	};
	const inKeys = mesh.deforms
		.flatMap(({ keys }) => keys)
		.reduce((most, key) => Math.max(most, shiftWith(displacementsOf(key, mesh.layout))), 0);
	const inSetup = shiftWith([]);
	const changes = [
		inSetup > UNSEEN && `shifts by about ${counted(rounded(inSetup, 2), "unit")} in the setup pose`,
		inKeys > inSetup + UNSEEN && `shifts by about ${counted(rounded(inKeys, 2), "unit")} in a deform key`,
		before.isWeighted && "may bend differently as its bones move",
	].filter((change) => change !== false);
	if (changes.length === 0) return [];
	const edges = listed(
		turns.map(({ from }) => from.join("–")),
		"and",
	);
	const turned = turns.length === 1 ? `edge ${edges} is` : `edges ${edges} are`;
	return [`To avoid slivers, ${turned} turned. No vertex moves, but the image between them ${listed(changes, "and")}.`];
}

/** How far the spot of the image moves where the two diagonals cross. No other spot moves as far. */
function shiftOf({ from, to }: Turn, uvs: readonly number[], places: readonly Vector[]): number {
	const crossingOn = (ends: Corners, other: Corners): Vector => {
		const gaps = ends.map((end) => Math.abs(signedArea(uvs, [...other, end], 0)));
		const total = gaps.reduce((sum, gap) => sum + gap);
		const blend = ends.map((end, at) => ({ end, weight: (gaps[1 - at] ?? 0) / total }));
		return weightedSum(blend, ({ end }) => places[end] ?? { x: 0, y: 0 });
	};
	return distance(crossingOn(from, to), crossingOn(to, from));
}
