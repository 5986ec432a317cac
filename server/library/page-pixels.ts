import { convertIndexedToRgb, type DecodedPng, decode, hasPngSignature } from "fast-png";
import { imageMeta } from "image-meta";
import * as v from "valibot";
import { errorMessage } from "../../core/base/error-message";
import { quote } from "../../core/base/wording";
import type { Pixels } from "../../core/protocol/pixels";
import { whyTooLarge } from "../posing/load-textures";

const BYTES = v.union([v.instance(Uint8Array), v.instance(Uint8ClampedArray)]);

export const IMAGE = v.union(
	[v.instance(Uint8Array), v.object({ width: v.number(), height: v.number(), data: BYTES })],
	"Give the bytes of a PNG file, or an object with a width, a height and RGBA data",
);

/** The command line's decoders need Node, so a caller decodes anything but a PNG itself. */
export function pixelsOf(page: string, image: v.InferOutput<typeof IMAGE>, room: number): Pixels {
	try {
		const isFile = image instanceof Uint8Array;
		if (isFile && !hasPngSignature(image)) throw new Error("it is not a PNG; decode it, and give its pixels");
		const reason = whyTooLarge(isFile ? imageMeta(image) : image, room);
		if (reason) throw new Error(reason);
		if (isFile) return toRgba(decode(image));
		const { width, height, data } = image;
		if (data.length !== width * height * 4) throw new Error("its data must have four bytes for each pixel");
		return { width, height, data: new Uint8Array(data) };
	} catch (error) {
		throw new Error(`The image of page ${quote(page)} cannot be used: ${errorMessage(error)}`);
	}
}

function toRgba(png: DecodedPng): Pixels {
	const { width, height, depth, palette, transparency } = png;
	if (!palette && (depth < 8 || transparency))
		throw new Error("it is a rare kind of PNG; decode it, and give its pixels");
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
