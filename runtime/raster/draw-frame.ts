import { type DrawnMesh, type Frame, type FrameSlot, type Rgba, VERTEX_SIZE } from "../frame";
import type { Raster } from "./raster";
import { Texture } from "./texture";

/** `textures` are by page. An attachment that has no image is drawn as a grey outline. */
export function drawFrame(raster: Raster, frame: Frame, textures: ReadonlyMap<number, Texture>): void {
	for (const slot of frame.slots) {
		const texture = slot.mesh && textures.get(slot.mesh.page);
		if (slot.mesh && texture) raster.draw(slot.mesh, texture, frame.version);
		else if (slot.triangles.length > 0) {
			for (const mesh of standIn(slot, 1 / raster.view.zoom)) raster.draw(mesh, WHITE, frame.version);
		}
	}
}

const WHITE = new Texture({ width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) }, false);
const GREY = 0.5;
const FILL_OPACITY = 0.15;

function standIn({ vertices, triangles, hull, color }: FrameSlot, lineWidth: number): DrawnMesh[] {
	const meshes = [flatMesh([...vertices], triangles, [GREY, GREY, GREY, color[3] * FILL_OPACITY])];
	for (let vertex = 0; vertex < hull; vertex++) {
		const [fromX = 0, fromY = 0] = vertices.subarray(vertex * 2);
		const [toX = 0, toY = 0] = vertices.subarray(((vertex + 1) % hull) * 2);
		const scale = lineWidth / 2 / Math.hypot(toX - fromX, toY - fromY);
		const [x, y] = [(fromY - toY) * scale, (toX - fromX) * scale];
		const quad = [fromX - x, fromY - y, fromX + x, fromY + y, toX + x, toY + y, toX - x, toY - y];
		meshes.push(flatMesh(quad, Uint16Array.of(0, 1, 2, 2, 3, 0), [GREY, GREY, GREY, color[3]]));
	}
	return meshes;
}

function flatMesh(pairs: readonly number[], triangles: DrawnMesh["triangles"], color: Rgba): DrawnMesh {
	const vertices = new Float32Array((pairs.length / 2) * VERTEX_SIZE);
	for (let vertex = 0; vertex < pairs.length / 2; vertex++) {
		vertices.set([...pairs.slice(vertex * 2, vertex * 2 + 2), ...color], vertex * VERTEX_SIZE);
	}
	return { page: 0, blend: "normal", vertices, triangles };
}
