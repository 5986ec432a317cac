import { type URI, Utils } from "vscode-uri";
import { chooseAtlas, isAtlasName, isNamesake, type NoArt } from "../../core";
import type { ArtNeeds } from "./art-needs";
import type { FileCache } from "./file-cache";
import { type FoundImages, findLooseImages } from "./find-loose-images";
import { type AtlasFile, type FoundAtlas, passOverForeign, readAtlas, readAtlasWithImages } from "./read-atlas";

/** Art for the rules, with the places that it came from. */
export type FoundArt = FoundAtlas | FoundImages | NoArt;

/** The atlas in the rig's folder that fits it, or else its loose images. */
export async function findArt(rig: URI, needs: ArtNeeds, cache: FileCache): Promise<FoundArt> {
	const folder = Utils.dirname(rig);
	const rigName = Utils.basename(rig);
	const atlases = await atlasesIn(folder, cache);
	const [namesake, ...otherNamesakes] = atlases.filter((uri) => isNamesake(Utils.basename(uri), rigName));
	if (namesake && otherNamesakes.length === 0) {
		const found = await cache.get(namesake, readAtlasWithImages).catch(passOverForeign);
		if (found) return found;
	}

	if (atlases.length > 0) {
		const read = await Promise.allSettled(atlases.map((uri) => cache.get(uri, readAtlas)));
		const candidates = read.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
		const chosen = chooseAtlas(rigName, needs.regions(), candidates) ?? candidates.find(isUnreadable);
		if (chosen) return cache.get(chosen.uri, readAtlasWithImages);
	}

	return (await findLooseImages(folder, needs, cache)) ?? { kind: "none" };
}

/** Its regions cannot be told, so it may well be the rig's. */
function isUnreadable({ encoding }: AtlasFile): boolean {
	return encoding === "wide";
}

export async function atlasesIn(folder: URI, cache: FileCache): Promise<URI[]> {
	const entries = (await cache.list(folder)) ?? [];
	return entries
		.filter(({ kind, name }) => kind === "file" && isAtlasName(name))
		.map(({ name }) => Utils.joinPath(folder, name));
}
