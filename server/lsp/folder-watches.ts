import {
	type ClientCapabilities,
	type Connection,
	DidChangeWatchedFilesNotification,
	type FileSystemWatcher,
	type GlobPattern,
	WatchKind,
} from "vscode-languageserver";
import type { URI } from "vscode-uri";
import { keyOf, pathWithin } from "../files/paths";
import { SETTINGS_FILES } from "../project/config-file";

/** Asks the editor to watch just the folders that were read from, inside the workspace or not. */
export class FolderWatches {
	/** False when changes may go unreported, so that nothing read from the disk should be kept for long. */
	reliable: boolean;
	private readonly canRegister: boolean;
	private readonly asked = new Set<string>();
	private waiting: FileSystemWatcher[] = [];

	constructor(
		private readonly connection: Connection,
		capabilities: ClientCapabilities,
		private readonly workspaceFolders: () => readonly URI[],
	) {
		const support = capabilities.workspace?.didChangeWatchedFiles;
		this.canRegister = support?.dynamicRegistration === true;
		this.reliable = this.canRegister && support?.relativePatternSupport === true;
	}

	/** Watches one name in a folder, or all of them. */
	add(folder: URI, name?: string): void {
		if (this.canRegister) this.ask({ globPattern: this.patternFor(folder, name) });
	}

	/** Watches for whatever appears in the workspace or leaves it. A folder that is renamed is reported by its own name. */
	addWorkspace(): void {
		if (this.canRegister) this.ask({ globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete });
	}

	private ask(watcher: FileSystemWatcher): void {
		const key = JSON.stringify(watcher);
		if (this.asked.has(key)) return;
		this.asked.add(key);
		if (this.waiting.push(watcher) === 1) queueMicrotask(() => this.send());
	}

	private patternFor(folder: URI, name: string | undefined): GlobPattern {
		if (!this.reliable) return ANY_RIG_FILE;
		if (name === undefined || !SETTINGS_FILES.includes(name)) return { baseUri: keyOf(folder), pattern: "*" };
		// These are looked for in every folder of the workspace, and in those above it, which are too busy to watch whole.
		const inWorkspace = this.workspaceFolders().some((root) => pathWithin(root, folder) !== undefined);
		return inWorkspace ? `**/${name}` : { baseUri: keyOf(folder), pattern: name };
	}

	private send(): void {
		const watchers = this.waiting;
		this.waiting = [];
		this.connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {
			this.reliable = false;
		});
	}
}

const ANY_RIG_FILE = "**/*.{json,skel,atlas,txt,bytes,png,webp,jpg,jpeg,avif,ogg,mp3,wav}";
