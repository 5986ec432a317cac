import { imageMeta } from "image-meta";
import { type URI, Utils } from "vscode-uri";
import { type PageImage, sniff } from "../../core";
import { pngChunks } from "../../core/base/png-chunks";
import type { FileCache } from "./file-cache";

/** Finds an image's size from its header, and whether the rest of it is there. */
export async function readImage(uri: URI, cache: FileCache): Promise<PageImage> {
	try {
		const [head, tail] = await Promise.all([cache.disk.read(uri, HEADER), cache.disk.read(uri, -PNG_END.length)]);
		if (!head) return { kind: "missing", neighbours: await imagesIn(Utils.dirname(uri), cache) };
		if (sniff.isLfsPointer(head)) return { kind: "lfs-pointer" };
		// A PNG that ends as it should is whole, so a page of many megabytes is seldom read.
		const isWholePng = String.fromCharCode(...(tail ?? [])) === PNG_END;
		const bytes = isWholePng ? head : ((await cache.disk.read(uri)) ?? head);
		const { type, width, height } = imageMeta(bytes);
		const isUsable = width > 0 && height > 0 && (isWholePng || !isCutShort(bytes, type));
		return isUsable ? { kind: "image", width, height } : { kind: "unknown" };
	} catch {
		return { kind: "unknown" };
	}
}

/** The same, with a sample of its pixels if it is a PNG. */
export async function readImageWithAlpha(uri: URI, cache: FileCache): Promise<PageImage> {
	const image = await cache.get(uri, readImage);
	if (image.kind !== "image") return image;
	try {
		const [head, { sampleAlpha }] = await Promise.all([cache.disk.read(uri, FIRST_ROWS), import("./sample-alpha")]);
		return head && imageMeta(head).type === "png" ? { ...image, alphaSample: sampleAlpha(head, image.width) } : image;
	} catch {
		return image;
	}
}

/** The names of the image files in a folder. */
export async function imagesIn(folder: URI, cache: FileCache): Promise<string[]> {
	const entries = (await cache.list(folder)) ?? [];
	return entries.filter(({ kind, name }) => kind === "file" && sniff.isImageName(name)).map(({ name }) => name);
}

// In bytes.
const HEADER = 512;
const FIRST_ROWS = 128 * 1024;

const PNG_END = "IEND\xae\x42\x60\x82";

/** Whether the file ends before the pixels that it announces do. A JPEG announces no length. */
function isCutShort(bytes: Uint8Array, type: string | undefined): boolean {
	const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
	if (type === "webp") return 8 + view.getUint32(4, true) > bytes.length;
	if (type === "avif") return endOfBoxes(view) > bytes.length;
	return type === "png" && [...pngChunks(bytes)].some(({ name, isWhole }) => name === "IDAT" && !isWhole);
}

/** An AVIF is a row of boxes, each starting with its length. A length under 8 stands for "the rest" or a longer field. */
function endOfBoxes(view: DataView): number {
	let end = 0;
	while (end + 8 <= view.byteLength && view.getUint32(end) >= 8) end += view.getUint32(end);
	return end;
}
