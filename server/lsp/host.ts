import type { URI } from "vscode-uri";
import type { Pixels } from "../../core/protocol/pixels";
import type { FileSystem } from "../files/file-system";

/** All that the language server needs of the platform that it runs on. */
export interface Host {
	/** For `file:` URIs. Without it, every file is read through the editor. */
	readonly disk?: FileSystem;
	/** Gives a file on that disk new content in one step. */
	readonly replaceFile?: (file: URI, content: Uint8Array) => Promise<void>;
	/** The URI of the rule reference, for a client that gives no `ruleLink`. */
	readonly rulesPage?: string;
	/** Resolves after one turn of the event loop, with no timer's delay. */
	nextTurn(): Promise<unknown>;
	/** Rejects when the file is damaged, or in a format that the platform cannot read. */
	decodeImage(bytes: Uint8Array): Promise<Pixels>;
}
