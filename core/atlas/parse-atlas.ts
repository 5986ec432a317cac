import { MemoHolder } from "../base/memoised";
import type { Atlas, AtlasField, AtlasPage, AtlasRegion, Block } from "./atlas";
import { fieldOf } from "./fields";
import { splitBlocks, trimmed } from "./split-blocks";

/** Reads either layout as TextureAtlas does from 4.0 on, and never fails. */
export function parseAtlas(text: string): Atlas {
	return atlasOfBlocks(text, splitBlocks(text));
}

export function atlasOfBlocks(text: string, blocks: readonly Block[]): Atlas {
	const pages: AtlasPage[] = [];
	const regions = new Map<string, AtlasRegion>();
	let pageRegions: AtlasRegion[] = [];
	for (const block of blocks) {
		if (block.isPage) {
			pageRegions = [];
			pages.push(readPage(block, pageRegions));
			continue;
		}
		const region = readRegion(block);
		pageRegions.push(region);
		if (!regions.has(region.name.text)) regions.set(region.name.text, region);
	}
	return Object.assign(new MemoHolder(), { text, blocks, pages, regions });
}

type RegionNumber = Exclude<keyof AtlasRegion, "name" | "fields">;

/** The numbers that each field of a region sets, in order. */
const REGION_NUMBERS: ReadonlyMap<string, readonly RegionNumber[]> = new Map([
	["bounds", ["x", "y", "width", "height"]],
	["offsets", ["offsetX", "offsetY", "originalWidth", "originalHeight"]],
	["xy", ["x", "y"]],
	["size", ["width", "height"]],
	["offset", ["offsetX", "offsetY"]],
	["orig", ["originalWidth", "originalHeight"]],
]);

function readPage(block: Block, regions: readonly AtlasRegion[]): AtlasPage {
	const { line, fields } = block;
	const size = fieldOf(block, "size");
	return {
		name: trimmed(line.text, line.start),
		fields,
		regions,
		width: size ? integerAt(size, 0) : 0,
		height: size ? integerAt(size, 1) : 0,
		premultiplied: fieldOf(block, "pma")?.values[0]?.text === "true",
	};
}

function readRegion({ line, fields }: Block): AtlasRegion {
	const region = {
		name: line,
		fields,
		x: 0,
		y: 0,
		width: 0,
		height: 0,
		degrees: 0,
		offsetX: 0,
		offsetY: 0,
		originalWidth: 0,
		originalHeight: 0,
	};
	for (const field of fields) {
		REGION_NUMBERS.get(field.name.text)?.forEach((name, index) => {
			region[name] = integerAt(field, index);
		});
		const rotation = field.name.text === "rotate" ? field.values[0]?.text : "false";
		if (rotation !== "false") region.degrees = rotation === "true" ? 90 : integerAt(field, 0);
	}
	if (region.originalWidth === 0 && region.originalHeight === 0) {
		region.originalWidth = region.width;
		region.originalHeight = region.height;
	}
	return region;
}

/** For a value that the line lacks, the runtimes reuse one from an earlier line, which is no more use than NaN. */
function integerAt(field: AtlasField, index: number): number {
	// biome-ignore lint/correctness/useParseIntRadix: the runtimes give no radix, so they read 0x10 as 16.
	return Number.parseInt(field.values[index]?.text ?? "");
}
