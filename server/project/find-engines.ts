import type { URI } from "vscode-uri";
import type { Config } from "../../core";
import type { Engine, EnginesInUse, ProjectKind } from "../../core/protocol/engine";
import type { FolderEntry } from "../files/file-system";
import { type FileCache, searchUpwards } from "./file-cache";

/** The engines that will load the files in a folder. Those that are `chosen` replace the config's. */
export async function findEngines(
	folder: URI,
	config: Config | undefined,
	cache: FileCache,
	chosen?: readonly Engine[],
): Promise<EnginesInUse> {
	return { named: chosen ?? config?.engines, project: await findProjectKind(folder, cache) };
}

/** The kind of the nearest game project in or above a folder. */
const findProjectKind = searchUpwards(readProjectKind);

async function readProjectKind(folder: URI, cache: FileCache): Promise<ProjectKind | undefined> {
	const entries = (await cache.listUnwatched(folder)) ?? [];
	const has = (kind: FolderEntry["kind"], name: RegExp): boolean =>
		entries.some((entry) => entry.kind === kind && name.test(entry.name));
	if (has("folder", /^Assets$/) && has("folder", /^ProjectSettings$/)) return "Unity";
	if (has("file", /^project\.godot$/)) return "Godot";
	if (has("file", /\.uproject$/)) return "Unreal";
	return has("file", /^game\.project$/) ? "Defold" : undefined;
}
