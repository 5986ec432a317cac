import type { Pixels } from "../../core/protocol/pixels";

/** Turns premultiplied colours, which renderers give, into the straight ones that image files hold. In place. */
export function unpremultiply(pixels: Pixels): Pixels {
	const { data } = pixels;
	for (let at = 0; at < data.length; at += 4) {
		const alpha = data[at + 3] ?? 0;
		if (alpha === 255) continue;
		const scale = alpha > 0 ? 255 / alpha : 0;
		for (let channel = at; channel < at + 3; channel++)
			data[channel] = Math.min(255, (data[channel] ?? 0) * scale + 0.5);
	}
	return pixels;
}

/** The other way, and in place too. */
export function premultiply(pixels: Pixels): Pixels {
	const { data } = pixels;
	for (let at = 0; at < data.length; at += 4) {
		const alpha = data[at + 3] ?? 0;
		for (let channel = at; channel < at + 3; channel++) data[channel] = ((data[channel] ?? 0) * alpha) / 255 + 0.5;
	}
	return pixels;
}

/** `picture` must fit in `sheet` with its top left corner there. */
export function pastePixels(picture: Pixels, sheet: Pixels, left: number, top: number): void {
	const rowSize = picture.width * 4;
	for (let y = 0; y < picture.height; y++) {
		sheet.data.set(picture.data.subarray(y * rowSize, (y + 1) * rowSize), ((top + y) * sheet.width + left) * 4);
	}
}
