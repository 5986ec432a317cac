import { type FrameSlot, VERTEX, VERTEX_SIZE } from "../../runtime/frame";
import type { RigSession } from "../state/rig-session";
import type { Point } from "../state/viewport";
import { triangleAt } from "./pick";

/** A glow or a shadow fainter than this lets the pointer through to what it lies over. */
const MIN_OPACITY = 0.25;

let texel: OffscreenCanvasRenderingContext2D | null | undefined;

/** Whether a slot is seen at a world point. Most of a region's rectangle is often empty. */
export function slotCovers(
	{ pageImages }: RigSession,
	{ mesh, vertices, triangles }: FrameSlot,
	point: Point,
): boolean {
	const image = mesh && pageImages.value[mesh.page]?.image;
	if (!mesh || !image) return triangleAt(vertices, 2, triangles, point) !== undefined;

	const corners = triangleAt(mesh.vertices, VERTEX_SIZE, mesh.triangles, point);
	if (!corners) return false;
	const blend = (field: number): number =>
		corners.reduce((sum, { vertex, share }) => sum + share * (mesh.vertices[vertex * VERTEX_SIZE + field] ?? 0), 0);
	return blend(VERTEX.lightAlpha) * opacityAt(image, blend(VERTEX.u), blend(VERTEX.v)) >= MIN_OPACITY;
}

function opacityAt(image: ImageBitmap, u: number, v: number): number {
	texel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
	if (!texel) return 1;
	texel.clearRect(0, 0, 1, 1);
	texel.drawImage(image, Math.floor(u * image.width), Math.floor(v * image.height), 1, 1, 0, 0, 1, 1);
	return (texel.getImageData(0, 0, 1, 1).data[3] ?? 0) / 255;
}
