import type { RegionDescription } from "../../../runtime/description";
import { type Pixels, unpremultiply } from "../../../runtime/drawing/pixels";

/** The rectangle that a region takes on its page. */
export function packedSize({ width, height, degrees }: RegionDescription): { width: number; height: number } {
	return degrees % 180 === 0 ? { width, height } : { width: height, height: width };
}

/** A region as it was before packing: upright, with its trimmed margins back, and with straight alpha. */
export function regionPixels(page: Pixels, region: RegionDescription, premultiplied: boolean): Pixels {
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

/** A packer turns a region counter-clockwise. */
function packedPlace({ width, height, degrees }: RegionDescription, x: number, y: number): [number, number] {
	if (degrees === 90) return [y, width - 1 - x];
	if (degrees === 180) return [width - 1 - x, height - 1 - y];
	if (degrees === 270) return [height - 1 - y, x];
	return [x, y];
}
