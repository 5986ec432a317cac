import {
	type ClientCapabilities,
	type Connection,
	DidChangeWatchedFilesNotification,
	type GlobPattern,
} from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { keyOf } from "../files/paths";

/** Asks the editor to watch just the folders that were read from, inside the workspace or not. */
export class FolderWatches {
	/** False when changes may go unreported, so that nothing read from the disk should be kept for long. */
	reliable: boolean;
	private readonly canRegister: boolean;
	private readonly asked = new Set<string>();
	private waiting: GlobPattern[] = [];

	constructor(
		private readonly connection: Connection,
		capabilities: ClientCapabilities,
	) {
		const support = capabilities.workspace?.didChangeWatchedFiles;
		this.canRegister = support?.dynamicRegistration === true;
		this.reliable = this.canRegister && support?.relativePatternSupport === true;
	}

	/** Watches one name in a folder, or all of them. */
	add(folder: URI, name?: string): void {
		if (!this.canRegister || folder.scheme !== "file") return;
		const baseUri = keyOf(folder);
		// Configs are looked for all the way up to the root, and those folders are too busy to watch whole.
		const pattern = name === "package.json" || name === "rigscope.config.json" ? name : "*";
		const key = this.reliable ? `${baseUri}/${pattern}` : ANY_RIG_FILE;
		if (this.asked.has(key)) return;
		this.asked.add(key);
		if (this.waiting.push(this.reliable ? { baseUri, pattern } : ANY_RIG_FILE) === 1) queueMicrotask(() => this.send());
	}

	private send(): void {
		const watchers = this.waiting.map((globPattern) => ({ globPattern }));
		this.waiting = [];
		this.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {
			this.reliable = false;
		});
	}
}

const ANY_RIG_FILE = "**/*.{json,atlas,txt,bytes,png,webp,jpg,jpeg,ogg,mp3,wav}";
