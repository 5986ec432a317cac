import type { Atlas, AtlasField, AtlasPage, AtlasRegion, AtlasWord } from "./atlas";

/**
 * Reads either layout as TextureAtlas does from 4.0 on, and never fails. A line with a colon is a field of the name
 * above it; a name after a blank line is a page; any other name is a region.
 */
export function parseAtlas(text: string): Atlas {
	const { header, blocks } = splitBlocks(text);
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
	return { text, header, pages, regions };
}

/** A name, and the fields under it. */
interface Block {
	readonly isPage: boolean;
	readonly line: AtlasWord;
	readonly fields: AtlasField[];
}

type RegionNumbers = { -readonly [Name in Exclude<keyof AtlasRegion, "name" | "fields">]: number };

/** The numbers that each field of a region sets, in order. */
export const REGION_NUMBERS: ReadonlyMap<string, readonly (keyof RegionNumbers)[]> = new Map([
	["bounds", ["x", "y", "width", "height"]],
	["offsets", ["offsetX", "offsetY", "originalWidth", "originalHeight"]],
	["xy", ["x", "y"]],
	["size", ["width", "height"]],
	["offset", ["offsetX", "offsetY"]],
	["orig", ["originalWidth", "originalHeight"]],
]);

const MAX_VALUES = 4;

function splitBlocks(text: string): { header: AtlasField[]; blocks: Block[] } {
	const header: AtlasField[] = [];
	const blocks: Block[] = [];
	let fields: AtlasField[] | undefined = header;
	for (const line of linesOf(text)) {
		if (line.text.trim() === "") {
			// Lines of spaces may come before the header, but an empty line ends it.
			const beforeHeader = fields === header && header.length === 0 && line.text !== "";
			if (!beforeHeader) fields = undefined;
		} else if (fields && line.text.includes(":")) {
			fields.push(readField(line));
		} else {
			const isPage: boolean = !fields || fields === header;
			fields = [];
			blocks.push({ isPage, line, fields });
		}
	}
	return { header, blocks };
}

function* linesOf(text: string): Generator<AtlasWord> {
	let start = 0;
	for (const lineEnd of text.matchAll(/\r\n|\r|\n|$/g)) {
		yield { text: text.slice(start, lineEnd.index), start, end: lineEnd.index };
		start = lineEnd.index + lineEnd[0].length;
	}
}

function readField(line: AtlasWord): AtlasField {
	const colon = line.text.indexOf(":");
	let next = line.start + colon + 1;
	const values = line.text
		.slice(colon + 1)
		.split(",", MAX_VALUES)
		.map((piece) => {
			const value = trimmed(piece, next);
			next += piece.length + 1;
			return value;
		});
	const { start, end } = trimmed(line.text, line.start);
	return { name: trimmed(line.text.slice(0, colon), line.start), values, start, end };
}

function trimmed(piece: string, pieceStart: number): AtlasWord {
	const text = piece.trim();
	const start = pieceStart + piece.length - piece.trimStart().length;
	return { text, start, end: start + text.length };
}

function readPage({ line, fields }: Block, regions: readonly AtlasRegion[]): AtlasPage {
	const size = fields.findLast((field) => field.name.text === "size");
	return {
		name: trimmed(line.text, line.start),
		fields,
		regions,
		width: size ? integerAt(size, 0) : 0,
		height: size ? integerAt(size, 1) : 0,
		premultiplied: fields.findLast((field) => field.name.text === "pma")?.values[0]?.text === "true",
	};
}

function readRegion({ line, fields }: Block): AtlasRegion {
	const numbers: RegionNumbers = {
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
			numbers[name] = integerAt(field, index);
		});
		const rotation = field.name.text === "rotate" ? field.values[0]?.text : "false";
		if (rotation !== "false") numbers.degrees = rotation === "true" ? 90 : integerAt(field, 0);
	}
	if (numbers.originalWidth === 0 && numbers.originalHeight === 0) {
		numbers.originalWidth = numbers.width;
		numbers.originalHeight = numbers.height;
	}
	return { name: line, fields, ...numbers };
}

/** For a value that the line lacks, the runtimes reuse one from an earlier line, which is no more use than NaN. */
function integerAt(field: AtlasField, index: number): number {
	// biome-ignore lint/correctness/useParseIntRadix: the runtimes give no radix, so they read 0x10 as 16.
	return Number.parseInt(field.values[index]?.text ?? "");
}
