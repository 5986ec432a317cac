import type { SceneResult, SceneSelection } from "./scene";
import type { Subject } from "./subject";

/** A place as LSP counts it: from 0, with characters in UTF-16 units. */
export interface Position {
	readonly line: number;
	readonly character: number;
}

export interface Range {
	readonly start: Position;
	readonly end: Position;
}

/** A request that names another version than the server holds is answered with LSP's ContentModified error. */
export interface DocumentVersion {
	readonly uri: string;
	readonly version: number;
}

/** Rigscope's own LSP requests, by method. */
export interface Requests {
	"rigscope/locate": {
		params: { readonly textDocument: DocumentVersion; readonly position: Position };
		result: Subject | null;
	};
	"rigscope/reveal": {
		params: { readonly textDocument: DocumentVersion; readonly pointer: string };
		result: Range | null;
	};
	"rigscope/scene": {
		params: SceneSelection & {
			readonly textDocument: DocumentVersion;
			/** The URI of an atlas that the user picked, in place of the rig's own. */
			readonly atlas?: string;
		};
		result: SceneResult & { readonly art: SceneArt };
	};
}

export interface SceneArt {
	/** Null when the rig has no atlas. */
	readonly atlas: SceneAtlas | null;
	/** The URIs of the atlases in the rig's folder. */
	readonly candidates: readonly string[];
}

export interface SceneAtlas {
	readonly uri: string;
	readonly text: string;
	/** In the atlas's order. */
	readonly pages: readonly { readonly name: string; readonly uri: string; readonly premultiplied: boolean }[];
}
