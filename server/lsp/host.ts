import type { FileSystem } from "../files/file-system";

/** All that the language server needs of the platform that it runs on. */
export interface Host {
	readonly disk: FileSystem;
	/** The URI of the rule reference. */
	readonly rulesPage: string;
	/** Resolves after one turn of the event loop, with no timer's delay. */
	nextTurn(): Promise<unknown>;
}
