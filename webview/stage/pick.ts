import { clamped } from "../../core/base/numbers";
import { slotAt } from "../../runtime/drawing/slot-at";
import type { Frame, FrameBone, FrameSlot, Rgba } from "../../runtime/frame";
import type { PageImage } from "../state/pages";
import type { RigSession } from "../state/rig-session";
import { type Point, screenPoints, toWorld } from "../state/viewport";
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
}

const REACH_PIXELS = 5;
/** On a vertex's dot, the vertex wins over a bone that crosses it. */
const DOT_PIXELS = 2;

/** What is at a screen point: the nearest vertex or bone, else the slot that shows most there. */
export function pick({ camera, pageImages }: RigSession, { frame, bones, marked }: Pickable, at: Point): Picked | null {
	const viewport = camera.viewport.value;
	const vertices = marked.flatMap((slot) =>
		screenPoints(viewport, slot.vertices).map(
			(point, vertex) => [{ slot, vertex }, Math.max(0, distance(at, point) - DOT_PIXELS)] as const,
		),
	);
	const segments = bones.map((bone) => [{ bone }, distanceToSegment(at, ...boneEnds(viewport, bone))] as const);
	const near = nearest<Picked>([...segments, ...vertices]);
	if (near) return near;
	const slot = slotAt(frame, toWorld(viewport, at), (page, u, v) => texelOf(pageImages.value[page], u, v));
	return slot ? { slot } : null;
}

let onePixel: OffscreenCanvasRenderingContext2D | null | undefined;

function texelOf(page: PageImage | null | undefined, u: number, v: number): Rgba | undefined {
	onePixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	if (!page || !onePixel) return undefined;
	const { image, premultiplied } = page;
	onePixel.clearRect(0, 0, 1, 1);
	onePixel.drawImage(image, Math.floor(u * image.width), Math.floor(v * image.height), 1, 1, 0, 0, 1, 1);
	const [red = 0, green = 0, blue = 0, alpha = 0] = onePixel.getImageData(0, 0, 1, 1).data;
	const full = (premultiplied && alpha) || 255;
	return [red / full, green / full, blue / full, alpha / 255];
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
	const share = clamped(along, 0, 1);
	return distance(point, { x: from.x + x * share, y: from.y + y * share });
}
