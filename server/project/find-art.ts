import { type URI, Utils } from "vscode-uri";
import { atlases, type NoArt, sniff } from "../../core";
import { groupBy } from "../../core/base/group-by";
import { memoised } from "../../core/base/memoised";
import { FileError, type FolderEntry } from "../files/file-system";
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
	const { all, byStem } = await indexAtlases(folder, cache);
	const twins = byStem.get(atlases.stemOf(rigName)) ?? [];
	const namesakes = twins.filter((uri) => atlases.isNamesake(Utils.basename(uri), rigName));
	for (const uris of [namesakes, all]) {
		const { candidates, failures } = await readAtlases(uris, cache);
		const chosen = atlases.choose(rigName, needs.regions(), candidates);
		// A rig that draws nothing is exported with an empty atlas.
		if (chosen && needs.regions().size === 0 && atlases.isDamaged(chosen.atlas)) break;
		if (chosen) return cache.get(chosen.uri, readAtlasWithImages);
		const failure = failures.find(({ uri }) => atlases.isNamedLike(Utils.basename(uri), rigName));
		if (failure) throw failure;
	}
	return (await findLooseImages(folder, needs, cache)) ?? { kind: "none" };
}

/** The other atlases in the rig's folder that a game may load it with. One that is named after another rig is that rig's. */
export async function findOtherAtlases(
	rig: URI,
	needs: ArtNeeds,
	art: FoundArt,
	cache: FileCache,
): Promise<AtlasFile[]> {
	if (needs.regions().size === 0) return [];
	const folder = Utils.dirname(rig);
	const own = art.kind === "atlas" ? art.fileName : Utils.basename(rig);
	const { byStem, unclaimed } = await indexAtlases(folder, cache);
	const uris = [...new Set([...unclaimed, ...(byStem.get(atlases.stemOf(own)) ?? [])])]
		.filter((uri) => Utils.basename(uri) !== own)
		.sort((a, b) => (a.path < b.path ? -1 : 1));
	const { candidates } = await readAtlases(uris, cache);
	return atlases.chooseOthers(Utils.basename(rig), needs.regions(), art, candidates);
}

export async function atlasesIn(folder: URI, cache: FileCache): Promise<readonly URI[]> {
	return (await indexAtlases(folder, cache)).all;
}

/** So that each of a thousand rigs in one folder need not go through all the names. */
interface AtlasIndex {
	readonly all: readonly URI[];
	readonly byStem: ReadonlyMap<string, readonly URI[]>;
	/** Those that are named after no rig. */
	readonly unclaimed: readonly URI[];
}

async function indexAtlases(folder: URI, cache: FileCache): Promise<AtlasIndex> {
	return indexOfListing((await cache.list(folder)) ?? [], folder);
}

const indexOfListing = memoised((entries: readonly FolderEntry[], folder: URI): AtlasIndex => {
	const baseOf = (name: string): string => sniff.foldedName(sniff.baseName(name));
	const rigs = new Set(entries.filter(({ name }) => sniff.mayBeSkeletonName(name)).map(({ name }) => baseOf(name)));
	const all = entries
		.filter(({ kind, name }) => kind === "file" && sniff.isAtlasName(name))
		.map(({ name }) => Utils.joinPath(folder, name));
	return {
		all,
		byStem: groupBy(all, (uri) => atlases.stemOf(Utils.basename(uri))),
		unclaimed: all.filter((uri) => !rigs.has(baseOf(Utils.basename(uri)))),
	};
});

/** Another engine's atlas is neither a candidate nor a failure. */
async function readAtlases(
	uris: readonly URI[],
	cache: FileCache,
): Promise<{ candidates: AtlasFile[]; failures: FileError[] }> {
	const read = await Promise.allSettled(uris.map((uri) => cache.get(uri, readAtlas).catch(passOverForeign)));
	return {
		candidates: read.flatMap((result) => (result.status === "fulfilled" && result.value) || []),
		failures: read.flatMap((result) =>
			result.status === "rejected" && result.reason instanceof FileError ? result.reason : [],
		),
	};
}
