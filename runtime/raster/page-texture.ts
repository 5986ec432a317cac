import type { Pixels } from "../../core/protocol/pixels";
import { premultipliesPages } from "../drawing/blending";
import type { Frame, PageSampling } from "../frame";
import { Texture } from "./texture";

/** Takes over `image`. */
export function pageTexture(
	image: Pixels,
	premultiplied: boolean,
	sampling: PageSampling | undefined,
	version: Frame["version"],
): Texture {
	if (premultiplied || !premultipliesPages(version)) return new Texture(image, premultiplied, sampling);
	const { data } = image;
	for (let at = 0; at < data.length; at++) {
		if ((at & 3) < 3) data[at] = ((data[at] ?? 0) * (data[at | 3] ?? 0)) / 255 + 0.5;
	}
	return new Texture(image, true, sampling);
}
