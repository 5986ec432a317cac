import { resolve } from "node:path";
import { type URI, Utils } from "vscode-uri";
import { FileError } from "../../files/file-system";
import { ConfigFile } from "../../project/config-file";
import type { FileCache } from "../../project/file-cache";
import { walkFolder } from "../../project/walk-folder";
import { CommandError } from "../command-error";
import { STANDARD_INPUT, splitGlob, uriOfPath } from "../report-path";

export interface Input {
	readonly path: string;
	/** A file that was named must be a skeleton. One that was come upon is passed over when it is not. */
	readonly named: boolean;
}

/**
 * Turns arguments into files, and an error for each argument or folder that leads to none. With `skipOthers`,
 * a file that is named counts as one that was come upon, since a hook names every file that has changed.
 */
export async function* findInputs(
	paths: readonly string[],
	cache: FileCache,
	skipOthers = false,
): AsyncGenerator<Input | Error> {
	for (const path of paths) {
		const uri = uriOfPath(path);
		const status = path === STANDARD_INPUT ? undefined : await cache.disk.stat(uri);
		if (status?.kind === "folder") yield* inFolder(uri, cache);
		else if (!status && /[*?[{]/.test(path)) yield* matching(path, cache);
		else if (skipOthers && status && (await isExcluded(uri, cache))) continue;
		else yield { path: path === STANDARD_INPUT ? path : uri.fsPath, named: !skipOthers };
	}
}

async function* inFolder(folder: URI, cache: FileCache): AsyncGenerator<Input | Error> {
	for await (const found of walkFolder(folder, cache)) {
		yield found instanceof FileError ? found : { path: found.fsPath, named: false };
	}
}

async function* matching(argument: string, cache: FileCache): AsyncGenerator<Input | Error> {
	const { glob } = await import("tinyglobby");
	const { folder, pattern } = splitGlob(argument);
	const matches = await glob(pattern, {
		cwd: resolve(folder),
		onlyFiles: false,
		expandDirectories: false,
		ignore: argument.includes("node_modules") ? [] : ["**/node_modules"],
	});
	if (matches.length === 0) yield new CommandError(`${argument}: no file matches`);
	for (const match of matches.sort()) {
		const uri = uriOfPath(folder + match);
		if (await isExcluded(uri, cache)) continue;
		if (match.endsWith("/")) yield* inFolder(uri, cache);
		else yield { path: uri.fsPath, named: false };
	}
}

async function isExcluded(uri: URI, cache: FileCache): Promise<boolean> {
	return (await ConfigFile.find(Utils.dirname(uri), cache))?.excludes(uri) ?? false;
}
