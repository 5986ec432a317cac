import { type URI, Utils } from "vscode-uri";
import { type AtlasUser, atlases, RigAnalysis, sniff } from "../../core";
import { FileError } from "../files/file-system";
import { keyOf } from "../files/paths";
import type { ConfigFile } from "./config-file";
import type { FileCache } from "./file-cache";
import type { FoundAtlas } from "./read-atlas";
import { walkFolder } from "./walk-folder";

/** The rigs that draw from an atlas, among those in its folder and those that its config gives it to. */
export async function findAtlasUsers(
	{ uri, atlas }: FoundAtlas,
	configFile: ConfigFile | undefined,
	cache: FileCache,
): Promise<AtlasUser[]> {
	const users: AtlasUser[] = [];
	for await (const rig of possibleUsers(uri, configFile, cache)) {
		const user = await cache.get(rig, readUser);
		if (user && atlases.holdsAny(atlas, user.regions)) users.push(user);
	}
	return users;
}

/** Copied, since a slice of a rig's text would keep all of it alive. */
export function asAtlasUser(rig: RigAnalysis): AtlasUser {
	return structuredClone({ version: rig.version, regions: rig.regions() });
}

async function* possibleUsers(atlas: URI, configFile: ConfigFile | undefined, cache: FileCache): AsyncGenerator<URI> {
	const folder = Utils.dirname(atlas);
	for (const { name, kind } of (await cache.list(folder)) ?? []) {
		if (kind === "file" && sniff.mayBeSkeletonName(name)) yield Utils.joinPath(folder, name);
	}
	if (!configFile?.namesAtlas(atlas)) return;
	for await (const found of walkFolder(Utils.dirname(configFile.uri), cache)) {
		if (found instanceof FileError) continue;
		const given = configFile.atlasFor(found);
		if (given && keyOf(given) === keyOf(atlas)) yield found;
	}
}

async function readUser(uri: URI, cache: FileCache): Promise<AtlasUser | undefined> {
	const file = await cache.readText(uri).catch(() => undefined);
	return file && sniff.isSkeleton(file.text) ? asAtlasUser(new RigAnalysis(file.text)) : undefined;
}
