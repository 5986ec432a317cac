import { replaceValue } from "../../json/edits";
import type { Fix } from "../../protocol/problem";
import { describeAttachment } from "../../rig/attachments";
import type { Rig } from "../../rig/rig";
import { setupTransforms, toWorld } from "../../rig/setup-pose";
import { influencesOn, type Vertices } from "../../rig/vertices";
import type { Rule } from "../rule";

export const clipCrossesItself: Rule = {
	code: "clip-crosses-itself",
	severity: "suspicion",
	effect: "misplays",
	what: "Two edges of a clipping polygon cross in the setup pose. A polygon of over 500 vertices is not tested.",
	why: "The runtimes cut the polygon into convex pieces, which only works when it does not cross itself, so the wrong area shows.",
	example: {
		at: "/skins/0/attachments/cloth/mask",
		bad: '{ "type": "clipping", "vertexCount": 4, "vertices": [ 0, 0, 9, 0, 0, 9, 9, 9 ] }',
		good: '{ "type": "clipping", "vertexCount": 4, "vertices": [ 0, 0, 9, 0, 9, 9, 0, 9 ] }',
	},
	check: {
		undrawnVertices(vertices, { rig, report }): void {
			const { attachment, node, layout, vertexCount } = vertices;
			if (attachment.kind !== "clipping" || !layout || vertexCount > MOST_VERTICES) return;
			// Each of these makes the runtime clip by the polygon's convex hull.
			if (attachment.node.member("convex")?.boolean || attachment.node.member("inverse")?.boolean) return;
			const points = setupPoints(vertices, rig);
			const crossing = points && firstCrossing(points);
			if (!crossing) return;
			const [one, other] = crossing.map((vertex) => `${vertex}–${(vertex + 1) % vertexCount}`);
			report({
				at: node,
				message: `Edges ${one} and ${other} of ${describeAttachment(attachment)} cross; the wrong area will show.`,
				fix: () => untwist(vertices, points, crossing),
			});
		},
	},
};

const MOST_VERTICES = 500;

type Point = readonly [number, number];
/** Two edges, each by its first vertex. */
type Crossing = readonly [number, number];

/** Undefined when it is weighted to a bone whose setup transform is not known. */
function setupPoints(vertices: Vertices, rig: Rig): Point[] | undefined {
	const numbers = vertices.node.numbers();
	const points = Array.from({ length: vertices.vertexCount }, (_, vertex): Point => {
		if (!vertices.weights) return [numbers[vertex * 2] ?? 0, numbers[vertex * 2 + 1] ?? 0];
		let [sumX, sumY] = [0, 0];
		for (const { bone, x, y, weight } of influencesOn(vertices, vertex)) {
			const transform = setupTransforms(rig)[bone];
			const [worldX, worldY] = transform ? toWorld(transform, x, y) : [Number.NaN, Number.NaN];
			[sumX, sumY] = [sumX + worldX * weight, sumY + worldY * weight];
		}
		return [sumX, sumY];
	});
	return points.flat().every(Number.isFinite) ? points : undefined;
}

function firstCrossing(points: readonly Point[]): Crossing | undefined {
	const edges = points.map((from, index) => ({ from, to: points[(index + 1) % points.length] ?? from }));
	for (const [index, one] of edges.entries()) {
		const met = edges.findIndex((other, at) => at > index + 1 && straddles(one, other) && straddles(other, one));
		if (met >= 0) return [index, met];
	}
	return undefined;
}

interface Edge {
	readonly from: Point;
	readonly to: Point;
}

/** Whether its ends are on both sides of the line, by more than the two decimals that exports keep. */
function straddles(edge: Edge, { from, to }: Edge): boolean {
	const [x, y] = [to[0] - from[0], to[1] - from[1]];
	const one = x * (edge.from[1] - from[1]) - y * (edge.from[0] - from[0]);
	const other = x * (edge.to[1] - from[1]) - y * (edge.to[0] - from[0]);
	return one * other < 0 && Math.min(Math.abs(one), Math.abs(other)) > 0.02 * Math.hypot(x, y);
}

/** Reverses the vertices between the two edges, if that leaves no crossing. */
function untwist({ node, weights }: Vertices, points: readonly Point[], [before, last]: Crossing): Fix | undefined {
	const sourceOf = (vertex: number): number =>
		vertex > before && vertex <= last ? before + 1 + last - vertex : vertex;
	if (weights || firstCrossing(points.map((point, vertex) => points[sourceOf(vertex)] ?? point))) return undefined;
	const items = node.items();
	const edits = items.flatMap((item, index) => {
		const source = items[sourceOf(index >> 1) * 2 + (index % 2)];
		return source && source.text !== item.text ? [replaceValue(item, source.text)] : [];
	});
	return { title: `Reverse the order of vertices ${before + 1} to ${last}`, safe: false, edits };
}
