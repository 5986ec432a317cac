import * as v from "valibot";
import { atlases, type ImageRequest, type RegionImage, type RegionImages } from "../../core";
import { memoised } from "../../core/base/memoised";
import { readAtlas, readOptions } from "./arguments";
import { IMAGE, pixelsOf } from "./page-pixels";
import type * as Public from "./public-types";

const EDIT_OPTIONS = v.strictObject({
	atlas: v.optional(v.pipe(v.string(), v.transform(readAtlas))),
	images: v.optional(v.record(v.string(), IMAGE), {}),
});

/** Answers what intents ask about the art, from the options of `edit`. */
export function imageReader(options: Public.EditOptions | undefined): (request: ImageRequest) => RegionImages {
	const { atlas, images } = readOptions(EDIT_OPTIONS, options);
	const decoded = memoised((image: v.InferOutput<typeof IMAGE>, name: string) =>
		pixelsOf(name, image, Number.POSITIVE_INFINITY),
	);
	return ({ regions, withPixels }) => {
		const found = new Map<string, RegionImage>();
		for (const region of regions) {
			const packed = atlas && atlases.findRegion(atlas, region);
			const name = packed?.page.name.text ?? region;
			const image = Object.hasOwn(images, name) ? images[name] : undefined;
			if (atlas ? packed : image)
				found.set(region, atlases.regionImage(packed, withPixels ? image && decoded(image, name) : undefined));
		}
		return found;
	};
}
