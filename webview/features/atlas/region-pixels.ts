import type { Pixels } from "../../../core/protocol/pixels";
import { packedPlace, type RegionLayout } from "../../../core/protocol/region-layout";
import { unpremultiply } from "../../../runtime/drawing/pixels";

/** A region as it was before packing: upright, with its trimmed margins back, and with straight alpha. */
export function regionPixels(page: Pixels, region: RegionLayout, premultiplied: boolean): Pixels {
	const [width, height] = [region.originalWidth, region.originalHeight];
	const data = new Uint8Array(width * height * 4);
	const top = height - region.height - region.offsetY;
	for (let y = Math.max(0, -top); y < Math.min(region.height, height - top); y++) {
		for (let x = Math.max(0, -region.offsetX); x < Math.min(region.width, width - region.offsetX); x++) {
			const [right, down] = packedPlace(region, x, y);
			const [pageX, pageY] = [region.x + right, region.y + down];
			if (pageX < 0 || pageX >= page.width) continue;
			const from = (pageY * page.width + pageX) * 4;
			const to = ((top + y) * width + region.offsetX + x) * 4;
			for (let channel = 0; channel < 4; channel++) data[to + channel] = page.data[from + channel] ?? 0;
		}
	}
	const pixels = { width, height, data };
	return premultiplied ? unpremultiply(pixels) : pixels;
}
