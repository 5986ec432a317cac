import { readFile } from "node:fs/promises";
import { imageMeta } from "image-meta";
import { PNG } from "pngjs";
import { errorMessage } from "../../core/base/error-message";
import type { Pixels } from "../../core/protocol/pixels";

/** The message is a reason that can follow a path. */
export class ImageError extends Error {}

/** Decodes a PNG, WebP, JPEG or AVIF, whatever its file is named. Throws an ImageError when it cannot. */
export async function decodeImage(bytes: Uint8Array): Promise<Pixels> {
	const { name, decode } = readImageHeader(bytes).format;
	try {
		return await decode(bytes);
	} catch (error) {
		throw new ImageError(`the ${name} is ${error === CUT_SHORT ? "cut short" : `damaged: ${errorMessage(error)}`}`);
	}
}

/** An image's size can be refused before any memory is spent on it. */
export function readImageHeader(bytes: Uint8Array): { format: Format; width: number; height: number } {
	try {
		const { type = "", width, height } = imageMeta(bytes);
		const format = FORMATS[type];
		if (format) return { format, width, height };
	} catch {
		// It is no image at all, which gets the same answer.
	}
	throw new ImageError("not a PNG, WebP, JPEG or AVIF image");
}

interface Format {
	readonly name: string;
	decode(bytes: Uint8Array): Pixels | Promise<Pixels>;
}

const FORMATS: Readonly<Record<string, Format>> = {
	png: { name: "PNG", decode: decodePng },
	webp: {
		name: "WebP",
		decode: (bytes) =>
			decodeWith(import("@jsquash/webp/decode.js"), import("@jsquash/webp/codec/dec/webp_dec.wasm"), bytes),
	},
	jpg: {
		name: "JPEG",
		decode: (bytes) =>
			decodeWith(import("@jsquash/jpeg/decode.js"), import("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm"), bytes),
	},
	avif: {
		name: "AVIF",
		decode: (bytes) =>
			decodeWith(import("@jsquash/avif/decode.js"), import("@jsquash/avif/codec/dec/avif_dec.wasm"), bytes),
	},
};

const CUT_SHORT = new Error("cut short");
const PNG_END = Buffer.from("IEND\xae\x42\x60\x82", "latin1");

function decodePng({ buffer, byteOffset, length }: Uint8Array): Pixels {
	const bytes = Buffer.from(buffer, byteOffset, length);
	// Browsers pass over what follows the last chunk, and pngjs does not.
	const end = bytes.lastIndexOf(PNG_END);
	if (end < 0) throw CUT_SHORT;
	return PNG.sync.read(bytes.subarray(0, end + PNG_END.length));
}

interface Codec {
	init(options: object): Promise<void>;
	default(
		bytes: ArrayBuffer,
		options: object,
	): Promise<{ width: number; height: number; data: Uint8ClampedArray } | null>;
}

/** A codec starts afresh for each image, since WebAssembly never gives memory back and does not recover from an error. */
async function decodeWith(
	code: Promise<Codec>,
	wasm: Promise<{ default: string }>,
	bytes: Uint8Array,
): Promise<Pixels> {
	const [codec, { default: fileBesideBundle }] = await Promise.all([code, wasm]);
	let log = "";
	const print = (line: string): void => {
		log += line;
	};
	await codec.init({ wasmBinary: await readFile(require.resolve(fileBesideBundle)), print, printErr: print });
	// As a browser does, it turns a JPEG the way that its Exif data says.
	const image = await codec.default(new Uint8Array(bytes).buffer, { preserveOrientation: true }).catch(() => null);
	// The JPEG decoder would fill the rest with grey.
	if (/premature end/i.test(log)) throw CUT_SHORT;
	if (!image) throw new Error("its pixels cannot be decoded");
	return { width: image.width, height: image.height, data: new Uint8Array(image.data.buffer) };
}
