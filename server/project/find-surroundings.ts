import { type URI, Utils } from "vscode-uri";
import { type CheckOptions, type Config, DEFAULT_CONFIG, runtimeOfPackage } from "../../core";
import { fileBehind } from "../../core/protocol/binary-uri";
import type { Engine, EnginesInUse } from "../../core/protocol/engine";
import { FileError } from "../files/file-system";
import type { ArtNeeds } from "./art-needs";
import { ConfigFile } from "./config-file";
import { type FileCache, searchUpwards } from "./file-cache";
import { type FoundArt, findArt, findOtherAtlases } from "./find-art";
import { findEngines } from "./find-engines";
import { type AtlasFile, readAtlasWithImages } from "./read-atlas";

/** All that bears on a rig from outside its text. */
export interface Surroundings {
	readonly configFile: ConfigFile | undefined;
	readonly config: Config;
	readonly art: FoundArt;
	/** Those that a game may load the rig with instead. None when the user has named its atlas. */
	readonly otherAtlases: readonly AtlasFile[];
	readonly runtime: CheckOptions["runtime"];
	readonly engines: EnginesInUse;
	/** What the config says of this rig in particular. */
	readonly asked: Pick<CheckOptions, "ignore" | "required">;
	/** A config or an atlas that should have been used, but could not be read. */
	readonly failure: FileError | undefined;
}

/** What the user chose for this once, over what the files say. */
export interface Overrides {
	readonly atlas?: URI | undefined;
	readonly runtime?: string | undefined;
	readonly engines?: readonly Engine[] | undefined;
	/** The text has no folder of its own, as on standard input, so the art that lies there is not its art. */
	readonly hasNoFolder?: boolean;
}

export async function findSurroundings(
	rigOrText: URI,
	needs: ArtNeeds,
	cache: FileCache,
	overrides: Overrides = {},
): Promise<Surroundings> {
	const rig = fileBehind(rigOrText);
	let failure: FileError | undefined;
	const noteFailure = (error: unknown): undefined => {
		if (!(error instanceof FileError)) throw error;
		failure ??= error;
		return undefined;
	};
	const folder = Utils.dirname(rig);
	const configFile = await ConfigFile.find(folder, cache).catch(noteFailure);
	const config = configFile?.config ?? DEFAULT_CONFIG;

	const atlas = overrides.atlas ?? configFile?.atlasFor(rig);
	let art: FoundArt | undefined;
	if (atlas) art = await cache.get(atlas, readAtlasWithImages).catch(noteFailure);
	else if (!overrides.hasNoFolder) art = await findArt(rig, needs, cache).catch(noteFailure);
	const otherAtlases = art && !atlas ? await findOtherAtlases(rig, needs, art, cache) : [];

	const runtime = await runtimeInUse(overrides, config, folder, cache);
	const engines = await findEngines(folder, config, cache, overrides.engines);
	const asked = { ignore: configFile?.ignoredIn(rig), required: configFile?.requiredOf(rig) };
	return { configFile, config, asked, art: art ?? { kind: "none" }, otherAtlases, runtime, engines, failure };
}

export async function runtimeInUse(
	overrides: Overrides,
	config: Config,
	folder: URI,
	cache: FileCache,
): Promise<CheckOptions["runtime"]> {
	if (overrides.runtime) return { version: overrides.runtime, source: "option" };
	if (config.runtime) return { version: config.runtime, source: "config" };
	const version = (await findManifest(folder, cache))?.runtime;
	return version === undefined ? undefined : { version, source: "package" };
}

const findManifest = searchUpwards((folder, cache) => cache.get(Utils.joinPath(folder, "package.json"), readManifest));

/** The Spine version that a package.json depends on, when it names exactly one. */
async function readManifest(uri: URI, cache: FileCache): Promise<{ runtime: string | undefined } | undefined> {
	const file = await cache.readText(uri).catch(() => undefined);
	return file && { runtime: runtimeOfPackage(file.text) };
}
