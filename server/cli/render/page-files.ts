import { type URI, Utils } from "vscode-uri";
import { atlases } from "../../../core";
import { looseAtlas } from "../../../runtime";
import { FileCache } from "../../project/file-cache";
import type { FoundImages } from "../../project/find-loose-images";
import { pageUri } from "../../project/read-atlas";
import { readImage } from "../../project/read-image";
import type { PosableFile } from "../open-posable";

export interface PageFile {
	readonly uri: URI;
	readonly premultiplied: boolean;
}

/** The image of each page, in order. A rig with loose images is given an atlas that has a page for each. */
export async function findPageFiles(rig: PosableFile, alpha?: "premultiplied" | "straight"): Promise<PageFile[]> {
	const { art } = rig;
	let files: PageFile[] = [];
	if (art.kind === "loose") files = await useLooseImages(rig, art);
	if (art.kind === "atlas") {
		files = art.atlas.pages.map((page) => ({
			uri: pageUri(art.uri, page.name.text),
			premultiplied: atlases.isPremultiplied(page, art.fileName),
		}));
	}
	return alpha ? files.map(({ uri }) => ({ uri, premultiplied: alpha === "premultiplied" })) : files;
}

async function useLooseImages(rig: PosableFile, art: FoundImages): Promise<PageFile[]> {
	const cache = new FileCache(rig.disk);
	const { attachments } = rig.withPoser((poser) => poser.describe());
	const images: { region: string; uri: URI; width: number; height: number }[] = [];
	for (const region of new Set(attachments.flatMap(({ regions }) => regions))) {
		const path = art.files.get(region);
		if (path === undefined) continue;
		const uri = Utils.joinPath(art.uri, path);
		const image = await readImage(uri, cache);
		// One that cannot be read gets a page too, so that it is reported if the pose needs it.
		images.push({ region, uri, ...(image.kind === "image" ? image : { width: 1, height: 1 }) });
	}
	rig.useAtlas(looseAtlas(images));
	return images.map(({ uri }) => ({ uri, premultiplied: false }));
}
