import { type URI, Utils } from "vscode-uri";
import { CONFIG_FILE_NAME, type Config, parseConfig, SourceText } from "../../core";
import { quote } from "../../core/base/wording";
import type { Ignore, RequiredNames } from "../../core/protocol/config";
import type { Problem } from "../../core/protocol/problem";
import { FileError } from "../files/file-system";
import { keyOf, pathFrom, resolvePath } from "../files/paths";
import { type FileCache, searchUpwards } from "./file-cache";

/** The names of the files that bear on every rig in and below their folder. */
export const SETTINGS_FILES: readonly string[] = [CONFIG_FILE_NAME, "package.json"];

/** A config file at its place, which gives its globs their meaning. What is wrong in it is left at its default. */
export class ConfigFile {
	private constructor(
		readonly uri: URI,
		readonly source: SourceText,
		readonly config: Config,
		readonly problems: readonly Problem[],
		private readonly matchers: ReadonlyMap<string, Matcher>,
		private readonly base: ConfigFile | undefined,
	) {}

	/** `extenders` are the configs whose `extends` led here. */
	static async read(uri: URI, cache: FileCache, extenders: readonly URI[] = []): Promise<ConfigFile | undefined> {
		const file = await cache.readText(uri);
		if (!file) return undefined;
		const own = parseConfig(file.text, file.encoding);
		const link = own.config.extends;
		const { base, fault } = link ? await readBase(uri, link.path, cache, extenders) : {};
		const { config, problems } = base ? parseConfig(file.text, file.encoding, base.config) : own;
		if (link && fault) {
			const { start, end } = link;
			problems.push({
				code: "invalid-config",
				severity: "error",
				message: fault,
				pointer: "/extends",
				start,
				end,
				fixes: [],
			});
		}
		return new ConfigFile(uri, new SourceText(file.text), config, problems, await matchersOf(config), base);
	}

	/** The nearest one in or above a folder. */
	static readonly find = searchUpwards((folder, cache) =>
		cache.get(Utils.joinPath(folder, CONFIG_FILE_NAME), ConfigFile.read),
	);

	/** This config, and then each that it extends. */
	get chain(): ConfigFile[] {
		return [this, ...(this.base?.chain ?? [])];
	}

	excludes(fileOrFolder: URI): boolean {
		return this.chain.some((file) => file.config.exclude.some((glob) => file.matches(glob, fileOrFolder)));
	}

	namesAtlas(atlas: URI): boolean {
		return this.chain.some((file) => file.config.atlases.some((it) => keyOf(file.resolve(it.file)) === keyOf(atlas)));
	}

	atlasFor(rig: URI): URI | undefined {
		const entry = this.config.atlases.find(({ glob }) => this.matches(glob, rig));
		return entry ? this.resolve(entry.file) : this.base?.atlasFor(rig);
	}

	ignoredIn(rigOrAtlas: URI): Ignore[] {
		return this.chain.flatMap((file) =>
			file.config.ignore.filter(({ files }) => files === undefined || file.matches(files, rigOrAtlas)),
		);
	}

	requiredOf(rig: URI): RequiredNames[] {
		return this.chain.flatMap((file) =>
			file.config.require.filter(({ glob }) => file.matches(glob, rig)).map(({ names }) => names),
		);
	}

	private matches(glob: string, file: URI): boolean {
		return this.matchers.get(glob)?.(pathFrom(Utils.dirname(this.uri), file) ?? "") ?? false;
	}

	private resolve(path: string): URI {
		return resolvePath(Utils.dirname(this.uri), path);
	}
}

/** A symbolic link can make a loop whose paths never repeat. */
const MOST_EXTENDED = 16;

async function readBase(
	extender: URI,
	path: string,
	cache: FileCache,
	earlier: readonly URI[],
): Promise<{ base?: ConfigFile; fault?: string }> {
	const uri = resolvePath(Utils.dirname(extender), path);
	const extenders = [...earlier, extender];
	const names = `"extends" names ${quote(path)}`;
	if (extenders.some((other) => keyOf(other) === keyOf(uri)) || extenders.length > MOST_EXTENDED) {
		return { fault: `${names}, so the configs extend each other in a loop.` };
	}
	cache.dependOn(uri);
	try {
		const base = await ConfigFile.read(uri, cache, extenders);
		if (!base) return { fault: `${names}, but there is no such file.` };
		const [problem] = base.problems;
		if (!problem) return { base };
		return {
			base,
			fault: `In ${quote(path)}, line ${base.source.positionAt(problem.start).line + 1}: ${problem.message}`,
		};
	} catch (error) {
		if (!(error instanceof FileError)) throw error;
		return { fault: `${names}: ${error.message}.` };
	}
}

type Matcher = (path: string) => boolean;

/** By glob. A glob that matches a folder matches all that is in it. */
async function matchersOf({ exclude, atlases, ignore, require }: Config): Promise<Map<string, Matcher>> {
	const globs = [
		...exclude,
		...[...atlases, ...require].map(({ glob }) => glob),
		...ignore.flatMap(({ files }) => files ?? []),
	];
	if (globs.length === 0) return new Map();
	// Most runs have no glob, and start sooner without it.
	const { default: picomatch } = await import("picomatch/posix");
	const matcherOf = (glob: string): Matcher => {
		const pattern = glob.normalize().replace(/(?<=.)\/+$/, "");
		const matches = picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true });
		return (path) => matches(path.normalize());
	};
	return new Map([...new Set(globs)].map((glob) => [glob, matcherOf(glob)]));
}
