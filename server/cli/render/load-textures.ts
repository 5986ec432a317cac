import type { URI } from "vscode-uri";
import type { Pixels } from "../../../core/protocol/pixels";
import { type Frame, pageTexture, type Texture } from "../../../runtime";
import { decodeImage, ImageError, readImageHeader } from "../../files/decode-image";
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
		const image = await readPage(file.uri, room);
		room -= image.width * image.height;
		textures.set(page, pageTexture(image, file.premultiplied, sampling[page], rig.version));
	}
	return textures;
}

const LARGEST_SIDE = 8192;
const MOST_PIXELS = 4 * LARGEST_SIDE ** 2;

async function readPage(uri: URI, room: number): Promise<Pixels> {
	const bytes = await nodeFileSystem.read(uri);
	if (!bytes) throw new FileError(uri, "no such image");
	try {
		requireWithinLimits(readImageHeader(bytes), room);
		return await decodeImage(bytes);
	} catch (error) {
		throw error instanceof ImageError ? new FileError(uri, error.message) : error;
	}
}

function requireWithinLimits({ width, height }: Pick<Pixels, "width" | "height">, room: number): void {
	if (Math.max(width, height) > LARGEST_SIDE) {
		throw new ImageError(`the image is ${width} × ${height} pixels, and the limit is ${LARGEST_SIDE} a side`);
	}
	if (width * height > room) {
		throw new ImageError(`with this image, the pose's art is over the limit of ${MOST_PIXELS / 2 ** 20} megapixels`);
	}
}
