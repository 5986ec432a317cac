import type { Pixels } from "../../protocol/pixels";
import { packedPlace, type RegionLayout } from "../../protocol/region-layout";

export type Cutout = Pick<RegionLayout, "x" | "y" | "width" | "height" | "degrees">;

/** A region of a page, upright, with straight alpha, and no larger than fits a hover. */
export function thumbnail(page: Pixels, region: Cutout, premultiplied: boolean): Pixels | undefined {
	if (!(region.width >= 1 && region.height >= 1)) return undefined;
	const scale = Math.min(1, LONGEST_SIDE / Math.max(region.width, region.height));
	const [width, height] = [Math.ceil(region.width * scale), Math.ceil(region.height * scale)];
	const data = new Uint8ClampedArray(width * height * 4);
	for (let pixel = 0; pixel < width * height; pixel++) {
		let [red, green, blue, alpha] = [0, 0, 0, 0];
		for (const [across, down] of SAMPLES) {
			const u = Math.floor((((pixel % width) + across) * region.width) / width);
			const v = Math.floor(((Math.floor(pixel / width) + down) * region.height) / height);
			const at = placeOnPage(page, region, u, v);
			const opacity = (page.data[at + 3] ?? 0) / 255;
			const weight = premultiplied ? 1 : opacity;
			red += (page.data[at] ?? 0) * weight;
			green += (page.data[at + 1] ?? 0) * weight;
			blue += (page.data[at + 2] ?? 0) * weight;
			alpha += opacity;
		}
		if (alpha > 0) data.set([red / alpha, green / alpha, blue / alpha, (alpha * 255) / SAMPLES.length], pixel * 4);
	}
	return { width, height, data: new Uint8Array(data.buffer) };
}

/** VS Code cuts a hover off at 100,000 characters, which even noise of this size stays under. */
const LONGEST_SIDE = 128;
const THIRDS = [1 / 6, 3 / 6, 5 / 6];
const SAMPLES = THIRDS.flatMap((across) => THIRDS.map((down) => [across, down] as const));
const OFF_PAGE = -4;

/** The index of a pixel of the upright image. */
function placeOnPage(page: Pixels, region: Cutout, u: number, v: number): number {
	const [right, down] = packedPlace(region, u, v);
	const [column, row] = [region.x + right, region.y + down];
	return column >= 0 && column < page.width ? (row * page.width + column) * 4 : OFF_PAGE;
}
