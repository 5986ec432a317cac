import { memoised } from "../base/memoised";
import type { Pixels } from "../protocol/pixels";
import { packedPlace } from "../protocol/region-layout";
import type { Atlas, AtlasPage, AtlasRegion } from "./atlas";
import { fieldOf } from "./fields";

/** What an edit must know of the art. */
export interface ImageRequest {
	readonly regions: readonly string[];
	readonly withPixels: boolean;
}

/** By region name. A region that the art lacks is absent. */
export type RegionImages = ReadonlyMap<string, RegionImage>;

export interface RegionImage {
	/** What is left of the image once the packer has stripped its white space. */
	readonly kept: UvBox;
	/** Of the kept part, upright. Only where the pixels were asked for. */
	readonly mask?: Mask;
}

export interface UvBox {
	readonly left: number;
	readonly top: number;
	readonly right: number;
	readonly bottom: number;
}

export const WHOLE_IMAGE: UvBox = { left: 0, top: 0, right: 1, bottom: 1 };

/** A byte for each pixel, row by row from the top. It is 0 where nothing shows. */
export interface Mask {
	readonly width: number;
	readonly height: number;
	readonly data: Uint8Array;
}

export interface PackedRegion {
	readonly region: AtlasRegion;
	readonly page: AtlasPage;
}

export function findRegion(atlas: Atlas, name: string): PackedRegion | undefined {
	const region = atlas.regions.get(name);
	const page = region && pagesByRegion(atlas).get(region);
	return page && { region, page };
}

/** The size of a region's image as it was drawn, before the packer scaled and stripped it. */
export function authoredSize(atlas: Atlas, name: string): { width: number; height: number } | undefined {
	const packed = findRegion(atlas, name);
	if (!packed) return undefined;
	const stated = Number(fieldOf(packed.page, "scale")?.values[0]?.text);
	const scale = stated > 0 && Number.isFinite(stated) ? stated : 1;
	const { originalWidth, originalHeight } = packed.region;
	const size = { width: Math.round(originalWidth / scale), height: Math.round(originalHeight / scale) };
	return size.width > 0 && size.height > 0 ? size : undefined;
}

/** `pixels` are those of the region's page. With no `packed`, they are a loose image. */
export function regionImage(packed: PackedRegion | undefined, pixels?: Pixels): RegionImage {
	if (!packed) return { kept: WHOLE_IMAGE, mask: pixels && maskOfImage(pixels) };
	const { width, height, offsetX, offsetY, originalWidth, originalHeight } = packed.region;
	const kept = {
		left: offsetX / originalWidth,
		right: (offsetX + width) / originalWidth,
		top: 1 - (offsetY + height) / originalHeight,
		bottom: 1 - offsetY / originalHeight,
	};
	return { kept, mask: pixels && maskOfRegion(packed, pixels) };
}

const pagesByRegion = memoised(
	({ pages }: Atlas) => new Map(pages.flatMap((page) => page.regions.map((region) => [region, page] as const))),
);

function maskOfImage({ width, height, data }: Pixels): Mask {
	return { width, height, data: new Uint8Array(width * height).map((_, pixel) => data[pixel * 4 + 3] ?? 0) };
}

function maskOfRegion({ region, page }: PackedRegion, pixels: Pixels): Mask | undefined {
	const { width, height } = region;
	// The runtimes go by the size that the atlas states, so a page that was resized since still fits.
	const [across, down] = [pixels.width / (page.width || pixels.width), pixels.height / (page.height || pixels.height)];
	if (!(width > 0 && height > 0 && width * height <= Math.min(pixels.data.length / across / down, MOST_PIXELS)))
		return undefined;
	const data = new Uint8Array(width * height).map((_, pixel) => {
		const [x, y] = packedPlace(region, pixel % width, Math.floor(pixel / width));
		const at = Math.floor((region.y + y + 0.5) * down) * pixels.width + Math.floor((region.x + x + 0.5) * across);
		const channel = (index: number): number => pixels.data[at * 4 + index] ?? 0;
		// On a premultiplied page, a colour with no alpha is a glow.
		return page.premultiplied ? channel(0) | channel(1) | channel(2) | channel(3) : channel(3);
	});
	return { width, height, data };
}

/** An atlas can state any size. */
const MOST_PIXELS = 8192 ** 2;
