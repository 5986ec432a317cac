import { type URI, Utils } from "vscode-uri";
import { atlases, type ImageRequest, type RegionImage, type RegionImages, sniff } from "../../core";
import { errorMessage } from "../../core/base/error-message";
import type { Pixels } from "../../core/protocol/pixels";
import { FileError } from "../files/file-system";
import { keyOf } from "../files/paths";
import { whyTooLarge } from "../posing/load-textures";
import type { FileCache } from "./file-cache";
import type { FoundArt } from "./find-art";
import type { FoundImages } from "./find-loose-images";
import { pageUri } from "./read-atlas";
import { readImage } from "./read-image";

/** Where a region's pixels are. */
export interface RegionSource {
	readonly file: URI;
	/** Absent for a loose image, which is the whole file. */
	readonly packed?: ReturnType<typeof atlases.findRegion>;
	readonly premultiplied: boolean;
}

export function sourceOfRegion(art: FoundArt, name: string): RegionSource | undefined {
	if (art.kind === "none") return undefined;
	if (art.kind === "loose") {
		const path = art.files.get(name);
		return path === undefined ? undefined : { file: Utils.joinPath(art.uri, path), premultiplied: false };
	}
	const packed = atlases.findRegion(art.atlas, name);
	if (!packed) return undefined;
	const { page } = packed;
	return { file: pageUri(art.uri, page.name.text), packed, premultiplied: atlases.isPremultiplied(page, art.fileName) };
}

/** What an edit asks to know of some regions. Throws a FileError for an image that cannot be decoded. */
export async function readRegions(
	{ regions, withPixels }: ImageRequest,
	art: FoundArt,
	cache: FileCache,
	decode: (bytes: Uint8Array, file: URI) => Promise<Pixels>,
): Promise<RegionImages> {
	const images = new Map<string, RegionImage>();
	// A decoded page is tens of megabytes, and the frames of a sequence mostly share one.
	let last: { readonly key: string; readonly pixels: Pixels } | undefined;
	for (const name of regions) {
		const source = sourceOfRegion(art, name);
		if (!source) continue;
		const key = keyOf(source.file);
		if (withPixels && last?.key !== key) last = { key, pixels: await readPixels(source.file, cache, decode) };
		images.set(name, atlases.regionImage(source.packed, last?.pixels));
	}
	return images;
}

async function readPixels(
	file: URI,
	cache: FileCache,
	decode: (bytes: Uint8Array, file: URI) => Promise<Pixels>,
): Promise<Pixels> {
	const image = await cache.get(file, readImage);
	const reason = image.kind === "image" ? whyTooLarge(image, Number.POSITIVE_INFINITY) : WHY_NO_IMAGE[image.kind];
	const bytes = reason ? undefined : await cache.disk.read(file);
	if (!bytes) throw new FileError(file, reason ?? WHY_NO_IMAGE.missing);
	return decode(bytes, file).catch((error: unknown) => {
		throw new FileError(file, errorMessage(error));
	});
}

const WHY_NO_IMAGE = {
	missing: "no such image",
	"lfs-pointer": `it ${sniff.IS_LFS_POINTER}`,
	unknown: "the image is damaged, or in a format that cannot be read",
};

/** By region name. The size is undefined for an image that cannot be read. */
export async function readLooseSizes(
	{ uri, files }: Pick<FoundImages, "uri" | "files">,
	cache: FileCache,
): Promise<ReadonlyMap<string, { width: number; height: number } | undefined>> {
	const all = [...files];
	const sizes = new Map<string, { width: number; height: number } | undefined>();
	for (let at = 0; at < all.length; at += OPEN_AT_ONCE) {
		const batch = all.slice(at, at + OPEN_AT_ONCE);
		const images = await Promise.all(batch.map(([, path]) => cache.get(Utils.joinPath(uri, path), readImage)));
		for (const [index, [name]] of batch.entries()) {
			const image = images[index];
			sizes.set(name, image?.kind === "image" ? { width: image.width, height: image.height } : undefined);
		}
	}
	return sizes;
}

const OPEN_AT_ONCE = 32;
