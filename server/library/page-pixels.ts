import { decode, hasPngSignature } from "fast-png";
import { imageMeta } from "image-meta";
import * as v from "valibot";
import { errorMessage } from "../../core/base/error-message";
import { pngPixels } from "../../core/base/png-pixels";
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
		if (isFile) return decodePng(image);
		const { width, height, data } = image;
		if (data.length !== width * height * 4) throw new Error("its data must have four bytes for each pixel");
		return { width, height, data: new Uint8Array(data) };
	} catch (error) {
		throw new Error(`The image of page ${quote(page)} cannot be used: ${errorMessage(error)}`);
	}
}

function decodePng(file: Uint8Array): Pixels {
	const pixels = pngPixels(decode(file));
	if (!pixels) throw new Error("it is a rare kind of PNG; decode it, and give its pixels");
	return pixels;
}
