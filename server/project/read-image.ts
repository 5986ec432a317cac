import { imageMeta } from "image-meta";
import { type URI, Utils } from "vscode-uri";
import { type PageImage, sniff } from "../../core";
import type { FileCache } from "./file-cache";

/** Finds an image's size from its header. */
export async function readImage(uri: URI, cache: FileCache): Promise<PageImage> {
	try {
		const start = await cache.disk.read(uri, HEADER_BYTES);
		if (!start) return { kind: "missing", neighbours: await imagesIn(Utils.dirname(uri), cache) };
		if (sniff.isLfsPointer(start)) return { kind: "lfs-pointer" };
		// A JPEG may have a thumbnail and a colour profile before its size.
		const size = sizeOf(start) ?? (start.length === HEADER_BYTES && sizeOf(await cache.disk.read(uri)));
		return size || { kind: "unknown" };
	} catch {
		return { kind: "unknown" };
	}
}

/** The names of the image files in a folder. */
export async function imagesIn(folder: URI, cache: FileCache): Promise<string[]> {
	const entries = (await cache.list(folder)) ?? [];
	return entries.filter(({ kind, name }) => kind === "file" && sniff.isImageName(name)).map(({ name }) => name);
}

const HEADER_BYTES = 4096;

function sizeOf(bytes: Uint8Array | undefined): PageImage | undefined {
	if (!bytes) return undefined;
	try {
		const { width, height } = imageMeta(bytes);
		return width > 0 && height > 0 ? { kind: "image", width, height } : undefined;
	} catch {
		return undefined;
	}
}
