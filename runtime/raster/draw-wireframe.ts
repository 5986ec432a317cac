import { isVisibleSurface } from "../drawing/bounds";
import type { Frame, FrameSlot, Rgba } from "../frame";
import { FlatPen } from "./flat-pen";
import type { Raster } from "./raster";

// Each can be told from a white and from a black background.
const HULL: Rgba = [0.1, 0.5, 1, 1];
const INNER_EDGE: Rgba = [0.1, 0.5, 1, 0.6];
const BONE: Rgba = [1, 0.45, 0, 1];
const BONE_EDGE: Rgba = [0, 0, 0, 0.8];

/** Lines are one pixel wide up to this size, and grow with a larger picture. */
const THIN_LINE_SIZE = 1024;

/** Each mesh's triangles and each region's outline, before clipping, and over them the bones. */
export function drawWireframe(raster: Raster, { version, slots, bones }: Frame): void {
	const pen = new FlatPen(raster, version);
	const width = Math.max(1, raster.width / THIN_LINE_SIZE);
	for (const slot of slots.filter(isVisibleSurface)) {
		if (slot.kind === "mesh") for (const [from, to] of edgesOf(slot)) pen.edge(slot, from, to, INNER_EDGE, width);
		pen.hull(slot, HULL, width);
	}
	for (const { x, y, a, c, length } of bones.filter(({ active }) => active)) {
		const tip = [x + a * length, y + c * length];
		pen.line([x, y], tip, BONE_EDGE, 6 * width, 3 * width);
		pen.dot(x, y, BONE_EDGE, 10 * width);
		pen.line([x, y], tip, BONE, 4 * width, width);
		pen.dot(x, y, BONE, 7 * width);
	}
}

/** An edge that two triangles share is given once. */
function edgesOf({ triangles }: FrameSlot): Iterable<readonly [number, number]> {
	const edges = new Map<string, readonly [number, number]>();
	triangles.forEach((from, corner) => {
		const to = triangles[corner % 3 === 2 ? corner - 2 : corner + 1] ?? from;
		edges.set(`${Math.min(from, to)} ${Math.max(from, to)}`, [from, to]);
	});
	return edges.values();
}
