import type { Pixels } from "../../../core/protocol/pixels";
import { pastePixels } from "../../../runtime/drawing/pixels";
import { toScreen, type Viewport } from "../../state/viewport";
import { type Clip, type ClipOutput, frameName } from "./clip-writer";
import { encodePng } from "./encode-png";

/** What any GPU can hold as one texture. */
const LARGEST_SHEET = 4096;
/** Pixels between frames, so that filtering does not bleed from one into the next. */
const GAP = 2;

/** A grid of frames with its JSON, and as many more of both as the frames need. */
export async function writeSheets(frames: AsyncIterable<Pixels>, clip: Clip, output: ClipOutput): Promise<void> {
	const sheets = layOut(clip);
	const saveJson = (name: string, content: object): Promise<unknown> =>
		output.save(`${name}.json`, new TextEncoder().encode(`${JSON.stringify(content, null, "\t")}\n`));
	const iterator = frames[Symbol.asyncIterator]();
	for (const sheet of sheets) {
		const image = { ...sheet, data: new Uint8Array(sheet.width * sheet.height * 4) };
		for (const { x, y } of sheet.cells) pastePixels((await iterator.next()).value, image, x, y);
		await output.save(`${sheet.name}.png`, await encodePng(image));
		await saveJson(sheet.name, describeSheet(sheet, sheets, clip));
	}
	if (sheets.length > 1) await saveJson(`${clip.stem}/${clip.stem}`, describeAll(sheets, clip));
}

/** Pixi makes an animation only of the frames on one sheet, and Phaser's `load.atlas` takes one image. */
export function framesPerSheet({ width, height }: Viewport): number {
	return fitting(width + GAP) * fitting(height + GAP);
}

function fitting(step: number): number {
	return Math.floor((LARGEST_SHEET + GAP) / step);
}

interface Sheet {
	readonly name: string;
	readonly width: number;
	readonly height: number;
	readonly cells: readonly { readonly name: string; readonly x: number; readonly y: number }[];
}

function layOut(clip: Clip): Sheet[] {
	const [across, down] = [clip.viewport.width + GAP, clip.viewport.height + GAP];
	const capacity = framesPerSheet(clip.viewport);
	const sheetCount = Math.ceil(clip.frameCount / capacity);
	return Array.from({ length: sheetCount }, (_, sheet) => {
		const count = Math.min(capacity, clip.frameCount - sheet * capacity);
		const columns = Math.min(
			count,
			fitting(across),
			Math.max(Math.ceil(Math.sqrt((count * down) / across)), Math.ceil(count / fitting(down))),
		);
		return {
			// A folder keeps the second sheet of "walk" apart from the first of "walk-1".
			name: sheetCount > 1 ? `${clip.stem}/${clip.stem}-${sheet}` : clip.stem,
			width: columns * across - GAP,
			height: Math.ceil(count / columns) * down - GAP,
			cells: Array.from({ length: count }, (_, cell) => ({
				name: frameName(clip, sheet * capacity + cell),
				x: (cell % columns) * across,
				y: Math.floor(cell / columns) * down,
			})),
		};
	});
}

interface SheetJson {
	readonly frames: Readonly<Record<string, object>>;
	readonly animations: Readonly<Record<string, readonly string[]>>;
	readonly meta: { readonly image: string; readonly [field: string]: unknown };
}

/** The layout that Phaser's `load.multiatlas` reads, with the whole animation. */
function describeAll(sheets: readonly Sheet[], clip: Clip): object {
	const textures = sheets.map((sheet) => {
		const { frames, meta } = describeSheet(sheet, sheets, clip);
		const list = Object.entries(frames).map(([filename, frame]) => ({ filename, ...frame }));
		return { image: meta.image, size: meta.size, frames: list };
	});
	return { textures, animations: { [clip.name]: sheets.flatMap(({ cells }) => cells.map(({ name }) => name)) } };
}

/** The "JSON hash" layout of sprite sheet packers. Users' code reads it: add fields, and never change one. */
function describeSheet(sheet: Sheet, sheets: readonly Sheet[], clip: Clip): SheetJson {
	const { width: w, height: h, zoom } = clip.viewport;
	const origin = toScreen(clip.viewport, { x: 0, y: 0 });
	const shared = {
		rotated: false,
		trimmed: false,
		spriteSourceSize: { x: 0, y: 0, w, h },
		sourceSize: { w, h },
		anchor: { x: origin.x / w, y: origin.y / h },
		duration: 1000 / clip.fps,
	};
	const fileOf = ({ name }: Sheet): string => name.slice(name.indexOf("/") + 1);
	const others = sheets.filter((other) => other !== sheet).map((other) => `${fileOf(other)}.json`);
	return {
		frames: Object.fromEntries(sheet.cells.map(({ name, x, y }) => [name, { frame: { x, y, w, h }, ...shared }])),
		animations: { [clip.name]: sheet.cells.map(({ name }) => name) },
		meta: {
			app: "Rigscope",
			version: "1",
			image: `${fileOf(sheet)}.png`,
			format: "RGBA8888",
			size: { w: sheet.width, h: sheet.height },
			scale: "1",
			frameRate: clip.fps,
			pixelsPerUnit: zoom,
			...(others.length > 0 && { related_multi_packs: others }),
		},
	};
}
