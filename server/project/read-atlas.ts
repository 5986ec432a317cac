import { type URI, Utils } from "vscode-uri";
import { type Atlas, type AtlasArt, atlases, type PageImage, type TextEncoding } from "../../core";
import { FileError } from "../files/file-system";
import { resolvePath } from "../files/paths";
import type { FileCache } from "./file-cache";
import { readImage, readImageWithAlpha } from "./read-image";

export interface AtlasFile {
	readonly uri: URI;
	readonly fileName: string;
	readonly atlas: Atlas;
	readonly encoding: TextEncoding;
}

/** An atlas with its images, and where it was found. */
export interface FoundAtlas extends AtlasArt, AtlasFile {}

class ForeignAtlasError extends FileError {}

/** For `catch`, where another engine's atlas is as good as none. */
export function passOverForeign(error: unknown): undefined {
	if (error instanceof ForeignAtlasError) return undefined;
	throw error;
}

/** Throws a FileError when the atlas is missing, cannot be read, or is another engine's. */
export async function readAtlas(uri: URI, cache: FileCache): Promise<AtlasFile> {
	const file = await cache.readText(uri);
	if (!file) throw new FileError(uri, "no such atlas");
	if (file.encoding !== "wide" && atlases.isForeign(file.text)) throw new ForeignAtlasError(uri, "not a Spine atlas");
	return { uri, fileName: Utils.basename(uri), atlas: atlases.parse(file.text), encoding: file.encoding };
}

export async function readAtlasWithImages(uri: URI, cache: FileCache): Promise<FoundAtlas> {
	const file = await cache.get(uri, readAtlas);
	const images = new Map<string, PageImage>();
	for (const { name, premultiplied } of atlases.pagesToRead(file.atlas)) {
		images.set(name.text, await cache.get(pageUri(uri, name.text), premultiplied ? readImageWithAlpha : readImage));
	}
	return { kind: "atlas", ...file, images };
}

/** The runtimes append a page's name to the atlas's folder, so even one that starts with a slash is relative. */
export function pageUri(atlas: URI, pageName: string): URI {
	return resolvePath(Utils.dirname(atlas), `./${pageName}`);
}
