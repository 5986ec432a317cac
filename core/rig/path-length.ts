import { cubic } from "./curves";
import type { Rig } from "./rig";
import { setupTransforms, toWorld } from "./setup-pose";
import { influencesOn, type Vertices } from "./vertices";

/** How long a path's first `curves` curves are in the setup pose; NaN when a bone's transform is not known. */
export function setupPathLength(rig: Rig, vertices: Vertices, curves: number): number {
	const points = setupWorldVertices(rig, vertices);
	let length = 0;
	for (let curve = 0; curve < curves; curve++) {
		// Each point is stored between its two handles.
		const controls = [1, 2, 3, 4].map((step) => points[(curve * 3 + step) % points.length] ?? UNKNOWN);
		const along = (axis: 0 | 1, t: number): number => {
			const [p0 = 0, p1 = 0, p2 = 0, p3 = 0] = controls.map((control) => control[axis]);
			return cubic(p0, p1, p2, p3, t);
		};
		for (let piece = 0; piece < PIECES; piece++) {
			const [from, to] = [piece / PIECES, (piece + 1) / PIECES];
			length += Math.hypot(along(0, to) - along(0, from), along(1, to) - along(1, from));
		}
	}
	return length;
}

type Point = readonly [number, number];

const PIECES = 8;
const UNKNOWN: Point = [Number.NaN, Number.NaN];

function setupWorldVertices(rig: Rig, vertices: Vertices): Point[] {
	const transforms = setupTransforms(rig);
	const slotBone = rig.slots.get(vertices.attachment.slot)?.bone?.index ?? -1;
	const plain = vertices.weights ? undefined : vertices.node.numbers();
	return Array.from({ length: vertices.vertexCount }, (_, vertex) => {
		const influences = plain
			? [{ bone: slotBone, x: plain[vertex * 2] ?? 0, y: plain[vertex * 2 + 1] ?? 0, weight: 1 }]
			: influencesOn(vertices, vertex);
		let [sumX, sumY] = [0, 0];
		for (const { bone, x, y, weight } of influences) {
			const transform = transforms[bone];
			const [worldX, worldY] = transform ? toWorld(transform, x, y) : UNKNOWN;
			sumX += worldX * weight;
			sumY += worldY * weight;
		}
		return [sumX, sumY];
	});
}
