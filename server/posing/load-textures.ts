import type { Pixels } from "../../core/protocol/pixels";
import { type Frame, pageTexture, type Texture } from "../../runtime";
import type { PosableRig } from "./posable-rig";

/** Reads the pages that the frames draw, and no others. `room` is how many more pixels are allowed. */
export async function loadTextures<Page extends { readonly premultiplied: boolean }>(
	rig: PosableRig,
	frames: readonly Frame[],
	files: readonly Page[],
	readPage: (file: Page, room: number) => Promise<Pixels>,
): Promise<ReadonlyMap<number, Texture>> {
	const sampling = rig.withPoser((poser) => poser.pages());
	const textures = new Map<number, Texture>();
	let room = MOST_PIXELS;
	for (const page of new Set(frames.flatMap(({ slots }) => slots.flatMap(({ mesh }) => mesh?.page ?? [])))) {
		const file = files[page];
		if (!file) continue;
		const image = await readPage(file, room);
		room -= image.width * image.height;
		textures.set(page, pageTexture(image, file.premultiplied, sampling[page], rig.version));
	}
	return textures;
}

const LARGEST_SIDE = 8192;
const MOST_PIXELS = 4 * LARGEST_SIDE ** 2;

/** Ask before decoding, so that no memory is spent on an image that is refused. */
export function whyTooLarge({ width, height }: Pick<Pixels, "width" | "height">, room: number): string | undefined {
	if (Math.max(width, height) > LARGEST_SIDE) {
		return `the image is ${width} × ${height} pixels, and the limit is ${LARGEST_SIDE} a side`;
	}
	if (width * height <= room) return undefined;
	return `with this image, the pose's art is over the limit of ${MOST_PIXELS / 2 ** 20} megapixels`;
}
