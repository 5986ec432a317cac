import type { URI } from "vscode-uri";
import type { FileStatus } from "../files/file-system";
import { keyOf, pathWithin } from "../files/paths";
import type { FileCache } from "../project/file-cache";

/** Admits only files that lie in one of some folders, both as written and once links are followed. */
export class FileGate {
	constructor(
		private readonly folders: readonly URI[],
		private readonly cache: FileCache,
	) {}

	async admit(file: URI): Promise<{ uri: string; stamp: string } | "missing" | "outside"> {
		if (!isInAny(this.folders, file)) return "outside";
		const status = await this.cache.get(file, readStatus);
		if (status?.kind !== "file") return "missing";
		const targets = await Promise.all(this.folders.map((folder) => this.cache.getUnwatched(folder, readStatus)));
		const inside = targets.some((folder) => folder && isInAny([folder.target], status.target));
		return inside ? { uri: keyOf(file), stamp: status.stamp } : "outside";
	}
}

function isInAny(folders: readonly URI[], file: URI): boolean {
	return folders.some((folder) => pathWithin(folder, file) !== undefined);
}

function readStatus(uri: URI, cache: FileCache): Promise<FileStatus | undefined> {
	return cache.disk.stat(uri);
}
