import { PNG } from "pngjs";

export interface Region {
	readonly name: string;
	readonly image: PNG;
}

interface PlacedRegion extends Region {
	readonly x: number;
	readonly y: number;
}

const PAGE_WIDTH = 1340;
/** Keeps linear filtering from reaching into a neighbour. */
const PADDING = 2;

/** Packs the regions into one premultiplied page, and describes it in the 4.x atlas layout. */
export function packAtlas(pageName: string, regions: readonly Region[]): { text: string; png: Buffer } {
	const placed = placeOnShelves(regions);
	const height = Math.max(...placed.map(({ y, image }) => y + image.height)) + PADDING;
	const page = new PNG({ width: PAGE_WIDTH, height });
	const lines = [pageName, `\tsize: ${PAGE_WIDTH}, ${height}`, "\tfilter: Linear, Linear", "\tpma: true"];
	for (const { name, image, x, y } of placed.toSorted((a, b) => a.name.localeCompare(b.name, "en"))) {
		PNG.bitblt(image, page, 0, 0, image.width, image.height, x, y);
		lines.push(name, `\tbounds: ${x}, ${y}, ${image.width}, ${image.height}`);
	}
	premultiply(page.data);
	// Flat colours compress best unfiltered, with zlib's default strategy.
	return { text: `${lines.join("\n")}\n`, png: PNG.sync.write(page, { filterType: 0, deflateStrategy: 0 }) };
}

function placeOnShelves(regions: readonly Region[]): PlacedRegion[] {
	const placed: PlacedRegion[] = [];
	let x = PADDING;
	let y = PADDING;
	let nextShelf = PADDING;
	for (const region of regions.toSorted((a, b) => b.image.height - a.image.height)) {
		if (x + region.image.width + PADDING > PAGE_WIDTH) {
			x = PADDING;
			y = nextShelf;
		}
		placed.push({ ...region, x, y });
		x += region.image.width + PADDING;
		nextShelf = Math.max(nextShelf, y + region.image.height + PADDING);
	}
	return placed;
}

function premultiply(pixels: Buffer): void {
	for (let pixel = 0; pixel < pixels.length; pixel += 4) {
		const alpha = pixels.readUInt8(pixel + 3) / 255;
		for (let channel = pixel; channel < pixel + 3; channel++) {
			pixels[channel] = Math.round(pixels.readUInt8(channel) * alpha);
		}
	}
}
