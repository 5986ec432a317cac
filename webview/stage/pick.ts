import { isVisibleSurface } from "../../runtime/drawing/bounds";
import type { Frame, FrameBone, FrameSlot } from "../../runtime/frame";
import { type Point, screenPoints, toWorld, type Viewport } from "../state/viewport";
import { boneEnds } from "./overlays/bones";

export type Picked =
	| { readonly bone: FrameBone }
	/** With `vertex`, one vertex of what the slot shows. */
	| { readonly slot: FrameSlot; readonly vertex?: number };

/** What may be picked: only what is drawn. */
export interface Pickable {
	readonly frame: Frame;
	readonly bones: readonly FrameBone[];
	/** The slots whose vertices are marked. */
	readonly marked: readonly FrameSlot[];
	/** False where a slot's image is see-through. The point is in the world. */
	readonly covers: (slot: FrameSlot, point: Point) => boolean;
}

const REACH_PIXELS = 5;
/** On a vertex's dot, the vertex wins over a bone that crosses it. */
const DOT_PIXELS = 2;

/** What is at a screen point: the nearest vertex or bone, else the topmost slot. */
export function pick({ frame, bones, marked, covers }: Pickable, viewport: Viewport, at: Point): Picked | null {
	const vertices = marked.flatMap((slot) =>
		screenPoints(viewport, slot.vertices).map(
			(point, vertex) => [{ slot, vertex }, Math.max(0, distance(at, point) - DOT_PIXELS)] as const,
		),
	);
	const segments = bones.map((bone) => [{ bone }, distanceToSegment(at, ...boneEnds(viewport, bone))] as const);
	const world = toWorld(viewport, at);
	const near = nearest<Picked>([...segments, ...vertices]);
	if (near) return near;
	const slot = frame.slots.findLast((slot) => isVisibleSurface(slot) && covers(slot, world));
	return slot ? { slot } : null;
}

/** The first triangle that holds the point: its three vertices, each with its share of the point. */
export function triangleAt(
	vertices: ArrayLike<number>,
	stride: number,
	triangles: ArrayLike<number>,
	{ x, y }: Point,
): { readonly vertex: number; readonly share: number }[] | undefined {
	const relative = (vertex: number): Point => ({
		x: (vertices[vertex * stride] ?? NaN) - x,
		y: (vertices[vertex * stride + 1] ?? NaN) - y,
	});
	for (let first = 0; first < triangles.length; first += 3) {
		const corner = (index: number): number => triangles[first + (index % 3)] ?? 0;
		const areas = [0, 1, 2].map((index) => cross(relative(corner(index + 1)), relative(corner(index + 2))));
		const whole = areas.reduce((sum, area) => sum + area);
		const corners = areas.map((area, index) => ({ vertex: corner(index), share: area / whole }));
		if (corners.every(({ share }) => share >= 0 && share <= 1)) return corners;
	}
	return undefined;
}

/** Of equals the last, which is drawn on top. */
function nearest<Item>(candidates: readonly (readonly [Item, number])[]): Item | undefined {
	let best: Item | undefined;
	let reach = REACH_PIXELS;
	for (const [item, pixels] of candidates) if (pixels <= reach) [best, reach] = [item, pixels];
	return best;
}

function distance(one: Point, other: Point): number {
	return Math.hypot(one.x - other.x, one.y - other.y);
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
	const [x, y] = [to.x - from.x, to.y - from.y];
	const along = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1);
	const share = Math.max(0, Math.min(1, along));
	return distance(point, { x: from.x + x * share, y: from.y + y * share });
}

function cross(one: Point, other: Point): number {
	return one.x * other.y - one.y * other.x;
}
