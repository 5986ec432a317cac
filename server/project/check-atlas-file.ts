import { type URI, Utils } from "vscode-uri";
import { type AtlasUser, atlases, type CheckOptions, SourceText } from "../../core";
import type { Engine } from "../../core/protocol/engine";
import { findAtlasUsers } from "./atlas-users";
import { type CheckedFile, withoutProblems } from "./checked-file";
import { ConfigFile } from "./config-file";
import type { FileCache } from "./file-cache";
import { findEngines } from "./find-engines";
import { passOverForeign, readAtlasWithImages } from "./read-atlas";

/** `knownUsers` are rigs that were given this atlas in a way that no file shows. */
export async function checkAtlasFile(
	uri: URI,
	cache: FileCache,
	knownUsers: readonly AtlasUser[] = [],
	chosenEngines?: readonly Engine[],
	baseline?: CheckOptions["baseline"],
): Promise<CheckedFile> {
	const found = await cache.get(uri, readAtlasWithImages).catch(passOverForeign);
	if (!found) return withoutProblems(new SourceText(""));
	const configFile = await ConfigFile.find(Utils.dirname(uri), cache);
	const source = new SourceText(found.atlas.text);
	if (configFile?.excludes(uri)) return withoutProblems(source);

	const engines = await findEngines(Utils.dirname(uri), configFile?.config, cache, chosenEngines);
	// Reading the rigs is slow, and only a few faults depend on them.
	const options = { severities: configFile?.config.severities, engines, encoding: found.encoding };
	const alone = atlases.check(found, options);
	const needsUsers = alone.problems.some(atlases.dependsOnUsers);
	const users = needsUsers ? [...knownUsers, ...(await findAtlasUsers(found, configFile, cache))] : [];
	const allOptions = { ...options, users, ignore: configFile?.ignoredIn(uri), baseline };
	return {
		source,
		...(alone.problems.length === 0 ? alone : atlases.check(found, allOptions)),
		recheck: (text) => atlases.check({ ...found, atlas: atlases.parse(text) }, allOptions).problems,
	};
}
