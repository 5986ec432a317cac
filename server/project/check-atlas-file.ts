import { type URI, Utils } from "vscode-uri";
import { asMeant } from "../../core/atlas/as-meant";
import { parseAtlas } from "../../core/atlas/parse-atlas";
import { RigDocument } from "../../core/document/rig-document";
import { regionNames } from "../../core/rig/regions";
import type { AtlasUser } from "../../core/rules/art/atlas-rule";
import { CODES_THAT_DEPEND_ON_USERS } from "../../core/rules/art/atlas-rules";
import { checkAtlas } from "../../core/rules/art/check-atlas";
import { mayBeSkeletonName } from "../../core/sniff/file-names";
import { isSkeleton } from "../../core/sniff/is-skeleton";
import { SourceText } from "../../core/text/source-text";
import { ConfigFile } from "./config-file";
import type { FileCache } from "./file-cache";
import { type Findings, noFindings } from "./findings";
import { type FoundAtlas, passOverForeign, readAtlasWithImages } from "./read-atlas";

export async function checkAtlasFile(uri: URI, cache: FileCache): Promise<Findings> {
	const found = await cache.get(uri, readAtlasWithImages).catch(passOverForeign);
	if (!found) return noFindings(new SourceText(""));
	const configFile = await ConfigFile.find(Utils.dirname(uri), cache);
	const source = new SourceText(found.atlas.text);
	if (configFile?.excludes(uri)) return noFindings(source);

	// Reading the rigs is slow, and only a few faults depend on them.
	const options = { severities: configFile?.config.severities, encoding: found.encoding };
	const needsUsers = checkAtlas(found, options).problems.some(({ code }) => CODES_THAT_DEPEND_ON_USERS.has(code));
	const allOptions = { ...options, users: needsUsers ? await usersOf(found, cache) : [] };
	return {
		source,
		...checkAtlas(found, allOptions),
		recheck: (text) => checkAtlas({ ...found, atlas: parseAtlas(text) }, allOptions).problems,
	};
}

/** The rigs in an atlas's folder that draw from it. */
async function usersOf({ uri, atlas }: FoundAtlas, cache: FileCache): Promise<AtlasUser[]> {
	const folder = Utils.dirname(uri);
	const users: AtlasUser[] = [];
	for (const { name, kind } of (await cache.list(folder)) ?? []) {
		if (kind !== "file" || !mayBeSkeletonName(name)) continue;
		const user = await cache.get(Utils.joinPath(folder, name), readUser);
		if (user && [...user.regions].some((region) => asMeant(atlas).regionNames.has(region))) users.push(user);
	}
	return users;
}

async function readUser(uri: URI, cache: FileCache): Promise<AtlasUser | undefined> {
	const file = await cache.readText(uri).catch(() => undefined);
	if (!file || !isSkeleton(file.text)) return undefined;
	const { rig } = new RigDocument(file.text);
	return { version: rig.version, regions: regionNames(rig) };
}
