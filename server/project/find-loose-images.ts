import { type URI, Utils } from "vscode-uri";
import { type LooseArt, sniff } from "../../core";
import { pathWithin, resolvePath } from "../files/paths";
import type { ArtNeeds } from "./art-needs";
import type { FileCache } from "./file-cache";
import { imagesIn } from "./read-image";

export interface FoundImages extends LooseArt {
	readonly uri: URI;
}

/** Looks for each region's image under the rig's `skeleton.images`. */
export async function findLooseImages(
	rigFolder: URI,
	needs: ArtNeeds,
	cache: FileCache,
): Promise<FoundImages | undefined> {
	const folder = needs.imageFolder;
	if (!folder) return undefined;
	const uri = resolvePath(rigFolder, folder);
	const listing = await cache.list(uri);
	if (!listing) return undefined;

	const regions = needs.regions();
	const files = new Map<string, string>();
	const subfolders = new Set(["", ...[...regions].map((region) => region.slice(0, region.lastIndexOf("/") + 1))]);
	for (const written of subfolders) {
		const subfolder = await spellingOnDisk(uri, written, cache);
		for (const name of await imagesIn(Utils.resolvePath(uri, `./${subfolder}`), cache)) {
			const region = subfolder + sniff.baseName(name);
			if (!files.has(region) || /\.png$/i.test(name)) files.set(region, subfolder + name);
		}
	}

	// The Spine editor finds images as Windows and macOS do, whatever their case or Unicode form.
	const byFoldedName = new Map([...files].map(([region, file]) => [sniff.foldedName(region), file]));
	for (const region of regions) {
		const file = files.get(region) ?? byFoldedName.get(sniff.foldedName(region));
		if (file !== undefined) files.set(region, file);
	}

	// A folder such as "./" exists wherever the rig is copied, so it only counts when it holds some of the art.
	const holdsRig = pathWithin(uri, rigFolder) !== undefined;
	if (holdsRig && ![...regions].some((region) => files.has(region))) return undefined;
	return { kind: "loose", uri, folder, files: asFoundBefore(listing, files) };
}

type Files = FoundImages["files"];

const lastFound = new WeakMap<object, Files>();

/** The same map for the same files, since the rules keep their suggestions on it from one keystroke to the next. */
function asFoundBefore(listing: object, files: Files): Files {
	const last = lastFound.get(listing);
	if (last?.size === files.size && [...files].every(([region, file]) => last.get(region) === file)) return last;
	lastFound.set(listing, files);
	return files;
}

/** The subfolder as the disk spells it, which may be in another case than the rig does. */
async function spellingOnDisk(top: URI, subfolder: string, cache: FileCache): Promise<string> {
	if (await cache.list(Utils.resolvePath(top, `./${subfolder}`))) return subfolder;
	let spelt = "";
	for (const part of subfolder.split("/").slice(0, -1)) {
		const entries = await cache.list(Utils.resolvePath(top, `./${spelt}`));
		const match = entries?.find(
			({ kind, name }) => kind === "folder" && sniff.foldedName(name) === sniff.foldedName(part),
		);
		if (!match) return subfolder;
		spelt += `${match.name}/`;
	}
	return spelt;
}
