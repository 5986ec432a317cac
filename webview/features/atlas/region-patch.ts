import type { Pixels } from "../../../core/protocol/pixels";
import { packedPlace, packedSize, type RegionLayout } from "../../../core/protocol/region-layout";
import type { Size } from "../../state/viewport";

/** New pixels for one region of a page. */
export interface RegionPatch {
	/** In the pixels of the page's image. */
	readonly region: RegionLayout;
	/** Upright and trimmed, in the page's alpha mode. */
	readonly pixels: Pixels;
	/** For each of those pixels, 1 where the page keeps its own. */
	readonly kept?: Uint8Array;
}

/** In place. What lies off the page is passed over. */
export function applyPatch(page: Pixels, { region, pixels, kept }: RegionPatch): Pixels {
	for (let pixel = 0; pixel < region.width * region.height; pixel++) {
		const [right, down] = packedPlace(region, pixel % region.width, Math.floor(pixel / region.width));
		const [x, y] = [region.x + right, region.y + down];
		if (kept?.[pixel] || x < 0 || y < 0 || x >= page.width || y >= page.height) continue;
		const to = (y * page.width + x) * 4;
		for (let channel = 0; channel < 4; channel++) page.data[to + channel] = pixels.data[pixel * 4 + channel] ?? 0;
	}
	return page;
}

/** A region on an image of another size than the atlas says, which the runtimes stretch to fit. 0 stands for no size. */
export function stretchedRegion<Region extends RegionLayout>(region: Region, said: Size, image: Size): Region {
	const [across, down] = [image.width / said.width, image.height / said.height];
	if (!Number.isFinite(across * down)) return region;
	const packed = packedSize(region);
	const [x, y] = [Math.round(region.x * across), Math.round(region.y * down)];
	const width = Math.round((region.x + packed.width) * across) - x;
	const height = Math.round((region.y + packed.height) * down) - y;
	// Turning a size twice gives it back.
	const upright = packedSize({ width, height, degrees: region.degrees });
	const [wider, taller] = [upright.width / region.width, upright.height / region.height];
	return {
		...region,
		...upright,
		x,
		y,
		offsetX: Math.round(region.offsetX * wider),
		offsetY: Math.round(region.offsetY * taller),
		originalWidth: Math.round(region.originalWidth * wider),
		originalHeight: Math.round(region.originalHeight * taller),
	};
}

/** What the packer kept of an image of the region's original size, and how many visible pixels lie in the rest. */
export function trimmed(image: Pixels, region: RegionLayout): { pixels: Pixels; cutOff: number } {
	const { width, height } = region;
	const data = new Uint8Array(width * height * 4);
	const top = image.height - height - region.offsetY;
	let cutOff = 0;
	for (let pixel = 0; pixel < image.width * image.height; pixel++) {
		const [x, y] = [(pixel % image.width) - region.offsetX, Math.floor(pixel / image.width) - top];
		if (x >= 0 && y >= 0 && x < width && y < height) {
			const to = (y * width + x) * 4;
			for (let channel = 0; channel < 4; channel++) data[to + channel] = image.data[pixel * 4 + channel] ?? 0;
		} else if (image.data[pixel * 4 + 3]) cutOff++;
	}
	return { pixels: { width, height, data }, cutOff };
}
