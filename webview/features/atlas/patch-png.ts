import { decode, encode, hasPngSignature } from "fast-png";
import { pngChunks } from "../../../core/base/png-chunks";
import { pngPixels } from "../../../core/base/png-pixels";
import type { Size } from "../../state/viewport";
import { applyPatch, type RegionPatch } from "./region-patch";

/**
 * A page's file with a patch in it, and every other pixel as it was. No browser decodes it, since some round or
 * scramble what they give back. `size` is that of the image that the patch was made for.
 */
export function patchPng(file: Uint8Array, size: Size, patch: RegionPatch): Uint8Array {
	const refusal = whyNotPatchable(file);
	if (refusal) throw new Error(refusal);
	const page = pngPixels(decode(file));
	if (!page) throw new Error(RARE_KIND);
	if (page.width !== size.width || page.height !== size.height) throw new Error("The page has changed. Try again.");
	return withChunksOf(file, encode(applyPatch(page, patch), { zlib: { level: 6 } }));
}

const RARE_KIND = "The page is a rare kind of PNG, whose other pixels might change. Save it as 8-bit RGBA first.";

// The signature and the header are the first 33 bytes of every PNG.
const DEPTH_AT = 24;
const INTERLACE_AT = 28;
const HEADER_END = 33;

function whyNotPatchable(file: Uint8Array): string | undefined {
	if (!hasPngSignature(file)) return "The page is not a PNG, and compressing it again would change its other regions.";
	const depth = file[DEPTH_AT] ?? 0;
	return depth > 8 || (depth < 8 && file[INTERLACE_AT]) ? RARE_KIND : undefined;
}

/** These say how the colours are meant, the pixels' size, and whose they are. They hold for any kind of pixel. */
const KEPT_CHUNKS = ["iCCP", "sRGB", "gAMA", "cHRM", "cICP", "pHYs", "tEXt", "zTXt", "iTXt", "eXIf"];

function withChunksOf(old: Uint8Array, png: Uint8Array): Uint8Array {
	const kept = [...pngChunks(old)]
		.filter(({ name, isWhole }) => isWhole && KEPT_CHUNKS.includes(name))
		// With the length and the name before its data, and the checksum after.
		.map(({ data }) => new Uint8Array(data.buffer, data.byteOffset - 8, data.length + 12));
	const parts = [png.subarray(0, HEADER_END), ...kept, png.subarray(HEADER_END)];
	const joined = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
	let at = 0;
	for (const part of parts) {
		joined.set(part, at);
		at += part.length;
	}
	return joined;
}
