import { imageMeta } from "image-meta";
import { errorMessage } from "../../core/base/error-message";
import type { ScenePage } from "../../core/protocol/requests";
import type { PageSampling } from "../../runtime/frame";

/** An image of the rig's art: decoded, or with a `refusal` that says why it is not. */
export interface Page extends ScenePage {
	readonly image: ImageBitmap | null;
}

/** A page as it is drawn. */
export interface PageImage {
	/**
	 * Decoded with `premultiplyAlpha: "none"` and `colorSpaceConversion: "none"`. The caller keeps it open for as long as
	 * it is set, because it is uploaded again after a lost context.
	 */
	readonly image: ImageBitmap;
	/** Whether the file's colours are already multiplied by alpha. */
	readonly premultiplied: boolean;
	/** Linear and clamped when absent. */
	readonly sampling?: PageSampling;
}

type ReadFile = (uri: string) => Promise<Uint8Array<ArrayBuffer>>;

/** Loads pages, reading only the files that changed. With no change it returns `previous` itself. */
export async function loadPages(
	sources: readonly ScenePage[],
	previous: readonly Page[],
	read: ReadFile,
): Promise<readonly Page[]> {
	const known = new Map(previous.map((page) => [page.name, page]));
	const pages = await Promise.all(
		sources.map(async (source): Promise<Page> => {
			const page = known.get(source.name);
			if (page?.uri !== source.uri || page.stamp !== source.stamp) return decode(source, read);
			if (source.uri === null && page.refusal !== source.refusal) return decode(source, read);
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

async function decode(source: ScenePage, read: ReadFile): Promise<Page> {
	if (source.uri === null) return { ...source, image: null };
	let bytes: Uint8Array<ArrayBuffer>;
	try {
		bytes = await read(source.uri);
	} catch (error) {
		return { ...source, image: null, refusal: `The image "${source.name}" cannot be read. ${errorMessage(error)}` };
	}
	try {
		return { ...source, image: await decodeImage(source.name, bytes) };
	} catch (error) {
		return { ...source, image: null, refusal: errorMessage(error) };
	}
}

/** The stage needs the file's own numbers, whichever alpha mode they are in. */
export const AS_IN_THE_FILE: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };

/** Throws, for people, why it cannot. */
export async function decodeImage(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
	let refusal: string | undefined;
	try {
		refusal = sizeRefusal(name, bytes);
		if (refusal === undefined) return await createImageBitmap(new Blob([bytes]), AS_IN_THE_FILE);
	} catch {
		refusal = `The image "${name}" is damaged, or is no PNG, WebP, JPEG or AVIF.`;
	}
	throw new Error(refusal);
}

/** A page of this size takes 1 GiB once decoded. */
const LARGEST_SIDE = 16_384;

/** WebGL 2 promises textures of this size. */
const SAFE_SIDE = 2048;

let gpuLimit: number | undefined;

/** For people: why an image is too large to show, told from its header so that it is never decoded. */
function sizeRefusal(name: string, bytes: Uint8Array): string | undefined {
	const { width = 0, height = 0 } = imageMeta(bytes);
	const side = Math.max(width, height);
	if (side <= SAFE_SIDE) return undefined;
	gpuLimit ??= readGpuLimit();
	const limit = Math.min(LARGEST_SIDE, gpuLimit);
	if (side <= limit) return undefined;
	return `The image "${name}" is ${width} × ${height} pixels, but the preview can draw at most ${limit} a side here.`;
}

function readGpuLimit(): number {
	const gl = document.createElement("canvas").getContext("webgl2");
	const limit: number = gl?.getParameter(gl.MAX_TEXTURE_SIZE) ?? Infinity;
	gl?.getExtension("WEBGL_lose_context")?.loseContext();
	return limit;
}
