import { imageMeta } from "image-meta";
import { type URI, Utils } from "vscode-uri";
import { type PageImage, sniff } from "../../core";
import type { FileCache } from "./file-cache";

/** Finds an image's size from its header, and whether the rest of it is there. */
export async function readImage(uri: URI, cache: FileCache): Promise<PageImage> {
	try {
		const bytes = await cache.disk.read(uri);
		if (!bytes) return { kind: "missing", neighbours: await imagesIn(Utils.dirname(uri), cache) };
		if (sniff.isLfsPointer(bytes)) return { kind: "lfs-pointer" };
		const { type, width, height } = imageMeta(bytes);
		return width > 0 && height > 0 && !isCutShort(bytes, type) ? { kind: "image", width, height } : { kind: "unknown" };
	} catch {
		return { kind: "unknown" };
	}
}

/** The names of the image files in a folder. */
export async function imagesIn(folder: URI, cache: FileCache): Promise<string[]> {
	const entries = (await cache.list(folder)) ?? [];
	return entries.filter(({ kind, name }) => kind === "file" && sniff.isImageName(name)).map(({ name }) => name);
}

/** Whether the file ends before the pixels that it announces do. A JPEG announces no length. */
function isCutShort(bytes: Uint8Array, type: string | undefined): boolean {
	const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
	if (type === "webp") return 8 + view.getUint32(4, true) > bytes.length;
	// After a PNG's signature, each chunk is a length, a name, the data and a checksum.
	for (let at = 8; type === "png" && at + 8 <= bytes.length; ) {
		const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
		at += 12 + view.getUint32(at);
		if (name === "IEND") break;
		if (name === "IDAT" && at > bytes.length) return true;
	}
	return false;
}
