import { PNG } from "pngjs";
import type { URI } from "vscode-uri";
import { errorMessage } from "../../../core/base/error-message";
import type { Pixels } from "../../../core/protocol/pixels";
import { type Frame, pageTexture, type Texture } from "../../../runtime";
import { FileError } from "../../files/file-system";
import { nodeFileSystem } from "../../files/node-file-system";
import type { PosableRig } from "../open-posable";
import type { PageFile } from "./page-files";

/** Decodes the pages that the frames draw, and no others. Throws a FileError for one that cannot be used. */
export async function loadTextures(
	rig: PosableRig,
	files: readonly PageFile[],
	frames: readonly Frame[],
): Promise<ReadonlyMap<number, Texture>> {
	const sampling = rig.withPoser((poser) => poser.pages());
	const textures = new Map<number, Texture>();
	let room = MOST_PIXELS;
	for (const page of new Set(frames.flatMap(({ slots }) => slots.flatMap(({ mesh }) => mesh?.page ?? [])))) {
		const file = files[page];
		if (!file) continue;
		const image = await readPng(file.uri, room);
		room -= image.width * image.height;
		textures.set(page, pageTexture(image, file.premultiplied, sampling[page], rig.version));
	}
	return textures;
}

const LARGEST_SIDE = 8192;
const MOST_PIXELS = 4 * LARGEST_SIDE ** 2;

const PNG_START = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
const PNG_END = Buffer.from("IEND\xae\x42\x60\x82", "latin1");

async function readPng(uri: URI, room: number): Promise<Pixels> {
	const read = await nodeFileSystem.read(uri);
	if (!read) throw new FileError(uri, "no such image");
	const bytes = Buffer.from(read.buffer, read.byteOffset, read.length);
	if (!bytes.subarray(0, PNG_START.length).equals(PNG_START)) {
		throw new FileError(uri, "not a PNG, which is the only kind of image that render can decode");
	}
	// Browsers pass over what follows the last chunk, and pngjs does not.
	const end = bytes.lastIndexOf(PNG_END);
	if (end < PNG_START.length + 8) throw new FileError(uri, "the PNG is cut short");
	const [width, height] = [bytes.readUInt32BE(PNG_START.length), bytes.readUInt32BE(PNG_START.length + 4)];
	if (Math.max(width, height) > LARGEST_SIDE) {
		throw new FileError(uri, `the image is ${width} × ${height} pixels, and the limit is ${LARGEST_SIDE} a side`);
	}
	if (width * height > room) {
		throw new FileError(
			uri,
			`with this image, the pose's art is over the limit of ${MOST_PIXELS / 2 ** 20} megapixels`,
		);
	}
	try {
		return PNG.sync.read(bytes.subarray(0, end + PNG_END.length));
	} catch (error) {
		throw new FileError(uri, `the PNG is damaged: ${errorMessage(error)}`);
	}
}
