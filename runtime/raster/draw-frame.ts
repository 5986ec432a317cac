import type { Frame } from "../frame";
import { FlatPen } from "./flat-pen";
import type { Raster } from "./raster";
import type { Texture } from "./texture";

const GREY = 0.5;
const FILL_OPACITY = 0.15;

/** `textures` are by page. An attachment that has no image is drawn as a grey outline. */
export function drawFrame(raster: Raster, frame: Frame, textures: ReadonlyMap<number, Texture>): void {
	const pen = new FlatPen(raster, frame.version);
	for (const slot of frame.slots) {
		const texture = slot.mesh && textures.get(slot.mesh.page);
		if (slot.mesh && texture) raster.draw(slot.mesh, texture, frame.version);
		else if (slot.triangles.length > 0) {
			pen.fill([...slot.vertices], slot.triangles, [GREY, GREY, GREY, slot.color[3] * FILL_OPACITY]);
			pen.hull(slot, [GREY, GREY, GREY, slot.color[3]], 1);
		}
	}
}
