import { type URI, Utils } from "vscode-uri";
import { CONFIG_FILE_NAME, type Config, parseConfig, SourceText } from "../../core";
import type { Problem } from "../../core/protocol/problem";
import { foldersUpFrom, keyOf, pathWithin, resolvePath } from "../files/paths";
import type { FileCache } from "./file-cache";

/** The names of the files that bear on every rig in and below their folder. */
export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE_NAME, "package.json"];

/** A config file at its place, which gives its globs their meaning. What is wrong in it is left at its default. */
export class ConfigFile {
	private constructor(
		readonly uri: URI,
		readonly source: SourceText,
		readonly config: Config,
		readonly problems: readonly Problem[],
		private readonly isExcluded: Matcher,
		private readonly atlases: readonly { matches: Matcher; uri: URI }[],
	) {}

	static async read(uri: URI, cache: FileCache): Promise<ConfigFile | undefined> {
		const file = await cache.readText(uri);
		if (!file) return undefined;
		const { config, problems } = parseConfig(file.text, file.encoding);
		const atlases = await Promise.all(
			config.atlases.map(async ({ glob, file }) => ({
				matches: await matcherOf([glob]),
				uri: resolvePath(Utils.dirname(uri), file),
			})),
		);
		return new ConfigFile(uri, new SourceText(file.text), config, problems, await matcherOf(config.exclude), atlases);
	}

	/** The nearest one in or above a folder. */
	static async find(folder: URI, cache: FileCache): Promise<ConfigFile | undefined> {
		for (const above of foldersUpFrom(folder)) {
			const found = await cache.get(Utils.joinPath(above, CONFIG_FILE_NAME), ConfigFile.read);
			if (found) return found;
		}
		return undefined;
	}

	excludes(fileOrFolder: URI): boolean {
		return this.isExcluded(pathWithin(Utils.dirname(this.uri), fileOrFolder) ?? "");
	}

	namesAtlas(atlas: URI): boolean {
		return this.atlases.some(({ uri }) => keyOf(uri) === keyOf(atlas));
	}

	atlasFor(rig: URI): URI | undefined {
		const path = pathWithin(Utils.dirname(this.uri), rig) ?? "";
		return this.atlases.find(({ matches }) => matches(path))?.uri;
	}
}

type Matcher = (path: string) => boolean;

/** A glob that matches a folder matches all that is in it. */
async function matcherOf(globs: readonly string[]): Promise<Matcher> {
	if (globs.length === 0) return () => false;
	// Most runs have no glob, and start sooner without it.
	const { default: picomatch } = await import("picomatch/posix");
	const patterns = globs.map((glob) => glob.normalize().replace(/(?<=.)\/+$/, ""));
	const matches = picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
	return (path) => matches(path.normalize());
}
