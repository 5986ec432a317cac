import { errorMessage } from "../../core/base/error-message";
import type { ScenePage } from "../../core/protocol/requests";
import { callHost } from "../host";
import { sizeRefusal } from "./image-limit";

/** An image of the rig's art: decoded, or with a `refusal` that says why it is not. */
export interface Page extends ScenePage {
	readonly image: ImageBitmap | null;
}

/** Loads pages, reading only the files that changed. With no change it returns `previous` itself. */
export async function loadPages(sources: readonly ScenePage[], previous: readonly Page[]): Promise<readonly Page[]> {
	const known = new Map(previous.map((page) => [page.name, page]));
	const pages = await Promise.all(
		sources.map(async (source): Promise<Page> => {
			const page = known.get(source.name);
			if (page?.uri !== source.uri || page.stamp !== source.stamp) return decode(source);
			if (source.uri === null && page.refusal !== source.refusal) return decode(source);
			return page.premultiplied === source.premultiplied ? page : { ...page, premultiplied: source.premultiplied };
		}),
	);
	const unchanged = pages.length === previous.length && pages.every((page, index) => page === previous[index]);
	return unchanged ? previous : pages;
}

/** Frees the images of `pages` that `kept` does not use. */
export function releasePages(pages: readonly Page[], kept: readonly Page[]): void {
	const inUse = new Set(kept.map((page) => page.image));
	for (const { image } of pages) if (!inUse.has(image)) image?.close();
}

async function decode(source: ScenePage): Promise<Page> {
	if (source.uri === null) return { ...source, image: null };
	let bytes: Uint8Array<ArrayBuffer>;
	try {
		bytes = await callHost("readArt", { uri: source.uri });
	} catch (error) {
		return { ...source, image: null, refusal: `The image "${source.name}" cannot be read. ${errorMessage(error)}` };
	}
	try {
		const refusal = sizeRefusal(source.name, bytes);
		if (refusal !== undefined) return { ...source, image: null, refusal };
		// The stage needs the file's own numbers, whichever alpha mode they are in.
		const options: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
		return { ...source, image: await createImageBitmap(new Blob([bytes]), options) };
	} catch {
		return { ...source, image: null, refusal: `The image "${source.name}" is damaged, or is no PNG, WebP or JPEG.` };
	}
}
