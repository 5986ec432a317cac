import { encode } from "fast-png";
import { counted, quote } from "../../core/base/wording";
import {
	boundsOf,
	drawFrame,
	drawWireframe,
	type Frame,
	isVisibleSurface,
	pastePixels,
	Raster,
	type RasterView,
	type Rgba,
	type Texture,
	unpremultiply,
} from "../../runtime";
import { frameOf, type PoseOptions } from "./frame-of";
import type { PosableRig } from "./posable-rig";
import type { SheetOptions } from "./sheet-layout";

export interface PictureOptions extends PoseOptions, SheetOptions {
	readonly wireframe?: boolean;
	readonly background?: Rgba;
}

interface Drawing extends PictureOptions {
	readonly layout: { readonly columns: number; readonly rows: number };
	readonly hasArt: boolean;
}

/** A pose or a contact sheet as a PNG, and a line for each reason why it may not be the picture that was expected. */
export async function drawPicture(
	rig: PosableRig,
	options: Drawing,
	texturesFor: (frames: readonly Frame[]) => Promise<ReadonlyMap<number, Texture>>,
): Promise<{ png: Uint8Array; notes: string[] }> {
	const { animation, size, layout, wireframe } = options;
	const duration = animation === undefined ? 0 : rig.withPoser((poser) => poser.duration(animation));
	const times = options.frames === undefined ? [options.time ?? 0] : evenTimes(duration, options.frames);
	const frames = times.map((time) => frameOf(rig, { ...options, time }));
	const framing = evenTimes(duration, FRAMING_SAMPLES).map((time) =>
		frameOf(rig, { ...options, time, physics: false }),
	);
	const view = fittedView([...frames, ...framing], size);
	const textures = await texturesFor(frames);

	const [width, height] = [layout.columns * size, layout.rows * size];
	const sheet = { width, height, data: new Uint8Array(width * height * 4) };
	for (let cell = 0; cell < layout.columns * layout.rows; cell++) {
		const raster = new Raster(size, size, view, options.background);
		const frame = frames[cell];
		if (frame) drawFrame(raster, frame, textures);
		if (frame && wireframe) drawWireframe(raster, frame);
		const [column, row] = [cell % layout.columns, Math.floor(cell / layout.columns)];
		pastePixels(unpremultiply(raster.pixels()), sheet, column * size, row * size);
	}
	return { png: encode(sheet), notes: [...notesOn(rig, frames, options)] };
}

/** The whole animation is framed, so that pictures of different times can be laid over each other. */
const FRAMING_SAMPLES = 25;
const FIT_SHARE = 0.96;

/** From the start to the end, both included. */
function evenTimes(duration: number, count: number): number[] {
	return Array.from({ length: count }, (_, index) => (duration * index) / Math.max(1, count - 1));
}

function fittedView(frames: readonly Frame[], size: number): RasterView {
	const { left, right, bottom, top } = boundsOf(frames);
	const zoom = (FIT_SHARE * size) / (Math.max(right - left, top - bottom) || 1);
	return { x: (left + right) / 2, y: (bottom + top) / 2, zoom };
}

function* notesOn(
	rig: PosableRig,
	frames: readonly Frame[],
	{ skin: skins = [], wireframe, hasArt }: Drawing,
): Generator<string> {
	const shown = frames.flatMap(({ slots }) => slots.filter(isVisibleSurface));
	const missing = [...new Set(shown.flatMap(({ mesh, region }) => (mesh ? [] : (region ?? []))))];
	if (shown.length === 0)
		yield `this pose shows no attachment, so the picture ${wireframe ? "has only bones" : "is empty"}`;
	else if (!hasArt) yield "no art was found, so attachments are drawn as outlines; name it with --atlas";
	else if (missing[0] !== undefined) {
		yield `drew outlines for ${counted(missing.length, "region")} with no image, starting with ${quote(missing[0])}`;
	}
	const openingSkin = skins.length === 0 ? rig.scene.openingSkin : undefined;
	if (openingSkin !== undefined) yield `the default skin leaves most slots empty; try --skin ${quote(openingSkin)}`;
}
