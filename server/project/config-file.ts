import picomatch from "picomatch/posix";
import { type URI, Utils } from "vscode-uri";
import { CONFIG_FILE_NAME, type Config, parseConfig, SourceText } from "../../core";
import type { Problem } from "../../core/protocol/problem";
import { foldersUpFrom, keyOf, pathWithin, resolvePath } from "../files/paths";
import type { TextFile } from "../files/text-file";
import type { FileCache } from "./file-cache";

/** The names of the files that bear on every rig in and below their folder. */
export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE_NAME, "package.json"];

/** A config file at its place, which gives its globs their meaning. What is wrong in it is left at its default. */
export class ConfigFile {
	readonly config: Config;
	readonly problems: readonly Problem[];
	readonly source: SourceText;
	private readonly folder: URI;
	private readonly isExcluded: (path: string) => boolean;
	private readonly atlases: readonly { matches: (path: string) => boolean; uri: URI }[];

	constructor(
		readonly uri: URI,
		{ text, encoding }: TextFile,
	) {
		({ config: this.config, problems: this.problems } = parseConfig(text, encoding));
		this.source = new SourceText(text);
		this.folder = Utils.dirname(uri);
		this.isExcluded = matcherOf(this.config.exclude);
		this.atlases = this.config.atlases.map(({ glob, file }) => ({
			matches: matcherOf([glob]),
			uri: resolvePath(this.folder, file),
		}));
	}

	/** The nearest one in or above a folder. */
	static async find(folder: URI, cache: FileCache): Promise<ConfigFile | undefined> {
		for (const above of foldersUpFrom(folder)) {
			const found = await cache.get(Utils.joinPath(above, CONFIG_FILE_NAME), readConfigFile);
			if (found) return found;
		}
		return undefined;
	}

	excludes(fileOrFolder: URI): boolean {
		return this.isExcluded(pathWithin(this.folder, fileOrFolder) ?? "");
	}

	namesAtlas(atlas: URI): boolean {
		return this.atlases.some(({ uri }) => keyOf(uri) === keyOf(atlas));
	}

	atlasFor(rig: URI): URI | undefined {
		const path = pathWithin(this.folder, rig) ?? "";
		return this.atlases.find(({ matches }) => matches(path))?.uri;
	}
}

export async function readConfigFile(uri: URI, cache: FileCache): Promise<ConfigFile | undefined> {
	const file = await cache.readText(uri);
	return file && new ConfigFile(uri, file);
}

/** A glob that matches a folder matches all that is in it. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
	const patterns = globs.map((glob) => glob.normalize().replace(/(?<=.)\/+$/, ""));
	const matches = picomatch([...patterns, ...patterns.map((glob) => `${glob}/**`)], { dot: true, nonegate: true });
	return (path) => matches(path.normalize());
}
