import { type URI, Utils } from "vscode-uri";
import { atlases, type NewRigImage, sniff } from "../../../core";
import { counted, listed, quote } from "../../../core/base/wording";
import { FileError } from "../../files/file-system";
import { keyOf } from "../../files/paths";
import type { FileCache } from "../file-cache";
import { atlasesIn } from "../find-art";
import { type FoundAtlas, passOverForeign, readAtlas, readAtlasWithImages } from "../read-atlas";
import { readLooseSizes } from "../read-regions";
import { isSearched } from "../walk-folder";

/** The art that a new rig is made of. */
export interface Source {
	/** The atlas, or the folder of loose images. */
	readonly uri: URI;
	readonly atlas?: FoundAtlas;
	readonly images: readonly NewRigImage[];
	readonly notes: readonly string[];
}

const MOST_IMAGES = 10_000;
const MOST_FOLDERS = 2_000;

/** A folder that holds an atlas stands for it, since its images are that atlas's pages. Throws a FileError. */
export async function readSource(uri: URI, cache: FileCache): Promise<Source> {
	const status = await cache.disk.stat(uri);
	if (!status) throw new FileError(uri, "no such folder or atlas");
	const atlas = status.kind === "file" ? uri : await onlyAtlasIn(uri, cache);
	const source = atlas ? await readPacked(atlas, cache) : await readLoose(uri, cache);
	if (source.images.length > MOST_IMAGES) throw tooLarge(source.uri);
	if (source.images.length > 0) return source;
	throw new FileError(
		source.uri,
		atlas ? "it has no regions that a rig can draw" : "it has no PNG, WebP, JPEG or AVIF image that can be read",
	);
}

async function onlyAtlasIn(folder: URI, cache: FileCache): Promise<URI | undefined> {
	const read = await Promise.all(
		(await atlasesIn(folder, cache)).map((uri) => cache.get(uri, readAtlas).catch(passOverForeign)),
	);
	// The shorter name of two twins is the one without "-pma".
	const [first, ...others] = read
		.filter((file) => file !== undefined)
		.sort((one, other) => one.fileName.length - other.fileName.length);
	const rival = first && others.find(({ fileName }) => !atlases.isTwin(fileName, first.fileName));
	if (rival)
		throw new FileError(
			folder,
			`it has several atlases, such as ${quote(first.fileName)} and ${quote(rival.fileName)}; choose one`,
		);
	return first?.uri;
}

async function readPacked(uri: URI, cache: FileCache): Promise<Source> {
	if (!sniff.isAtlasName(Utils.basename(uri))) throw new FileError(uri, "neither a folder of images nor an atlas");
	const atlas = await cache.get(uri, readAtlasWithImages);
	const { problems } = atlases.check(atlas, { encoding: atlas.encoding });
	const faults = problems.filter(({ severity }) => severity !== "hint");
	// A rig can be made before its pages are there, but not from regions that are misread.
	const error = faults.find(({ severity, code }) => severity === "error" && !code.endsWith("-image"));
	if (error) throw new FileError(uri, `fix the atlas first. ${error.message}`);
	const names = [...atlas.atlas.regions.keys()];
	const spaced = names.filter((name) => name !== name.trim());
	const sizes = names
		.filter((name) => name === name.trim())
		.map((name) => [name, atlases.authoredSize(atlas.atlas, name)] as const);
	const { images, notes } = sized(sizes, "the atlas gives no size");
	const aboutAtlas = faults
		.slice(0, 1)
		.map(({ message }) => `The atlas has ${counted(faults.length, "problem")}. ${message}`);
	return {
		uri,
		atlas,
		images,
		notes: [...notes, ...leftOut(spaced, "some runtimes trim the space around a name"), ...aboutAtlas],
	};
}

async function readLoose(uri: URI, cache: FileCache): Promise<Source> {
	const files = new Map<string, string>();
	const entered = new Set<string>();
	const subfolders = [""];
	for (const subfolder of subfolders) {
		const folder = Utils.joinPath(uri, subfolder);
		const target = keyOf((await cache.disk.stat(folder))?.target ?? folder);
		if (entered.has(target)) continue;
		entered.add(target);
		for (const { name, kind } of (await cache.disk.list(folder)) ?? []) {
			if (!isSearched(name)) continue;
			const region = subfolder + sniff.baseName(name);
			if (kind === "folder") subfolders.push(`${subfolder}${name}/`);
			else if (sniff.isImageName(name) && (!files.has(region) || /\.png$/i.test(name)))
				files.set(region, subfolder + name);
		}
		if (files.size > MOST_IMAGES || subfolders.length > MOST_FOLDERS) throw tooLarge(uri);
	}
	return { uri, ...sized([...(await readLooseSizes({ uri, files }, cache))], "the file cannot be read as an image") };
}

function tooLarge(uri: URI): FileError {
	return new FileError(uri, `it is over the limit of ${MOST_IMAGES} images in ${MOST_FOLDERS} folders`);
}

function sized(
	sizes: readonly (readonly [string, Omit<NewRigImage, "name"> | undefined])[],
	whyNot: string,
): Pick<Source, "images" | "notes"> {
	return {
		images: sizes.flatMap(([name, size]) => (size ? { name, ...size } : [])),
		notes: leftOut(
			sizes.flatMap(([name, size]) => (size ? [] : name)),
			whyNot,
		),
	};
}

function leftOut(names: readonly string[], reason: string): string[] {
	const shown = names.slice(0, 3).map(quote);
	if (names.length > shown.length) shown.push(`${names.length - shown.length} more`);
	return names.length > 0 ? [`Left out ${listed(shown, "and")}: ${reason}.`] : [];
}
