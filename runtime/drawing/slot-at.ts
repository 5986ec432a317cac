import { type BlendMode, type DrawnMesh, type Frame, type FrameSlot, type Rgba, VERTEX, VERTEX_SIZE } from "../frame";
import { isVisibleSurface } from "./bounds";

interface Point {
	readonly x: number;
	readonly y: number;
}

/** A page's colour at a point, from 0 to 1 and with straight alpha. Undefined when the page has no image. */
export type TexelReader = (page: number, u: number, v: number) => Rgba | undefined;

/** Less than this is too faint to be what the user meant, even with nothing behind it. */
const LEAST_SHARE = 0.1;

/** A slot with no image is drawn as a wireframe, through which the art behind it shows. */
const WIREFRAME_COVER = 0.25;

/**
 * The slot that makes up most of the picture at a world point. From the front, each slot takes its share of what those
 * before it let through, so a glow or a shadow wins only where it hides what is behind it, or nothing is.
 */
export function slotAt(frame: Frame, point: Point, readTexel: TexelReader): FrameSlot | undefined {
	let best: FrameSlot | undefined;
	let bestShare = LEAST_SHARE;
	let letThrough = 1;
	for (const slot of frame.slots.filter(isVisibleSurface).reverse()) {
		const share = letThrough * coverOf(slot, point, readTexel);
		if (share > bestShare) [best, bestShare] = [slot, share];
		letThrough -= share;
		if (letThrough <= bestShare) break;
	}
	return best;
}

/** How much a slot hides of what is behind it, from 0 to 1. A mesh may fold over itself. */
function coverOf({ mesh, vertices, triangles }: FrameSlot, point: Point, readTexel: TexelReader): number {
	if (!mesh) return verticesAt(point, vertices, 2, triangles).length > 0 ? WIREFRAME_COVER : 0;
	const hits = verticesAt(point, mesh.vertices, VERTEX_SIZE, mesh.triangles);
	return Math.max(0, ...hits.map((vertex) => coverAt(vertex, mesh, readTexel)));
}

function coverAt(vertex: Interpolated, { page, blend }: DrawnMesh, readTexel: TexelReader): number {
	const texel = readTexel(page, vertex(VERTEX.u), vertex(VERTEX.v));
	if (!texel) return WIREFRAME_COVER;
	const tinted = (channel: 0 | 1 | 2): number =>
		texel[channel] * vertex(VERTEX.light + channel) + (1 - texel[channel]) * vertex(VERTEX.dark + channel);
	const brightness = (tinted(0) + tinted(1) + tinted(2)) / 3;
	return Math.min(1, texel[3] * vertex(VERTEX.lightAlpha) * strength(blend, brightness));
}

/** Black adds no light, and white takes none away. */
function strength(blend: BlendMode, brightness: number): number {
	if (blend === "normal") return 1;
	return blend === "multiply" ? 1 - brightness : brightness;
}

/** Gives one field of a vertex that lies between the corners of a triangle. */
type Interpolated = (field: number) => number;

/** The point as a vertex of each triangle that holds it. */
function verticesAt(
	point: Point,
	vertices: Float32Array,
	stride: number,
	triangles: ArrayLike<number>,
): Interpolated[] {
	const found: Interpolated[] = [];
	for (let first = 0; first < triangles.length; first += 3) {
		const at = (corner: number, field: number): number =>
			vertices[(triangles[first + corner] ?? 0) * stride + field] ?? NaN;
		const area = (one: number, other: number): number =>
			(at(one, 0) - point.x) * (at(other, 1) - point.y) - (at(one, 1) - point.y) * (at(other, 0) - point.x);
		const [a, b, c] = [area(1, 2), area(2, 0), area(0, 1)];
		const whole = a + b + c;
		if (!(a / whole >= 0 && b / whole >= 0 && c / whole >= 0)) continue;
		found.push((field) => (a * at(0, field) + b * at(1, field) + c * at(2, field)) / whole);
	}
	return found;
}
