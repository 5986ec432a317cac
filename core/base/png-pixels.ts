import { convertIndexedToRgb, type DecodedPng } from "fast-png";
import type { Pixels } from "../protocol/pixels";

/** Undefined for the rare kinds: grey in fewer than 8 bits, or with one colour that stands for clear. */
export function pngPixels(png: DecodedPng): Pixels | undefined {
	const { width, height, depth, palette, transparency } = png;
	if (!palette && (depth < 8 || transparency)) return undefined;
	const samples = palette ? convertIndexedToRgb(png) : png.data;
	const channels = samples.length / (width * height);
	const byteAt = (index: number): number => (samples[index] ?? 0) >> (depth === 16 ? 8 : 0);
	const data = new Uint8Array(width * height * 4);
	for (let pixel = 0; pixel < width * height; pixel++) {
		const first = pixel * channels;
		for (let color = 0; color < 3; color++) data[pixel * 4 + color] = byteAt(first + (channels < 3 ? 0 : color));
		data[pixel * 4 + 3] = channels % 2 === 0 ? byteAt(first + channels - 1) : 255;
	}
	return { width, height, data };
}
