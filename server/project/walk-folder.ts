import { type URI, Utils } from "vscode-uri";
import { sniff } from "../../core";
import { FileError } from "../files/file-system";
import { keyOf } from "../files/paths";
import { ConfigFile } from "./config-file";
import type { FileCache } from "./file-cache";
import { lostRigFinder } from "./lost-rig";

/**
 * Lists, in order of name, the files under a folder that may be skeletons, and an error for each folder that cannot
 * be read and each rig that has lost its content. It passes over hidden folders, node_modules and what a
 * config excludes, and enters no folder twice.
 */
export async function* walkFolder(
	folder: URI,
	cache: FileCache,
	entered: Set<string> = new Set(),
	stopIfCancelled?: () => void,
): AsyncGenerator<URI | FileError> {
	const target = keyOf((await cache.disk.stat(folder))?.target ?? folder);
	if (entered.has(target)) return;
	entered.add(target);
	try {
		const configFile = await ConfigFile.find(folder, cache);
		const entries = (await cache.disk.list(folder)) ?? [];
		const lostRig = lostRigFinder(entries, cache.disk);
		for (const { name, kind } of entries) {
			const uri = Utils.joinPath(folder, name);
			const wanted = kind === "file" ? sniff.mayBeSkeletonName(name) : isSearched(name);
			if (!wanted || configFile?.excludes(uri)) continue;
			stopIfCancelled?.();
			if (kind === "file") yield (await lostRig(uri)) ?? uri;
			else yield* walkFolder(uri, cache, entered, stopIfCancelled);
		}
	} catch (error) {
		if (!(error instanceof FileError)) throw error;
		yield error;
	}
}

/** Whether a walk enters a folder of this name. */
export function isSearched(folderName: string): boolean {
	return !folderName.startsWith(".") && folderName !== "node_modules";
}
