import type { Budgets } from "./budgets";
import type { ConfigChange } from "./config";
import type { Clip, CopiedKeys, CopyOffer, PasteOutlook } from "./copying";
import type { Engine, ProjectKind } from "./engine";
import type { Intent, IntentResult, PartialIntent, Question, Refusal } from "./intents";
import type { Merged, RigContent, Settlement, Three } from "./merge";
import type { KeyCurve } from "./picture-intents";
import type { PlacedProblems } from "./placed-problem";
import type { Played } from "./played";
import type { SceneResult, SceneSelection } from "./scene";
import type { SceneDifference } from "./split-scene";
import type { RevealTarget, Subject } from "./subject";
import type { FormatVersion } from "./version";

/** A place as LSP counts it: from 0, with characters in UTF-16 units. */
export interface Position {
	readonly line: number;
	readonly character: number;
}

export interface Range {
	readonly start: Position;
	readonly end: Position;
}

export interface RangeEdit {
	readonly range: Range;
	readonly newText: string;
}

/** A request that names another version than the server holds is answered with LSP's ContentModified error. */
export interface DocumentVersion {
	readonly uri: string;
	/** Null for whatever the server holds, or for the file on disk when the document is not open. */
	readonly version: number | null;
}

/** Rigscope's own LSP requests, by method. */
export interface Requests {
	"rigscope/locate": {
		params: { readonly textDocument: DocumentVersion; readonly position: Position };
		result: Subject | null;
	};
	"rigscope/reveal": {
		params: { readonly textDocument: DocumentVersion } & (
			| { readonly pointer: string }
			| { readonly target: RevealTarget }
		);
		result: Range | null;
	};
	/** As `rigscope/scene`, for a client that keeps the last scene. */
	"rigscope/sceneDifference": {
		params: Requests["rigscope/scene"]["params"] & {
			/** The id of the scene that the client has. */
			readonly since?: string;
		};
		result: ({ readonly difference: SceneDifference } | Refusal) & SceneContext;
	};
	"rigscope/scene": {
		params: SceneSelection & {
			readonly textDocument: DocumentVersion;
			/** The URI of an atlas that the user picked, in place of the rig's own. */
			readonly atlas?: string;
		};
		result: SceneResult & SceneContext;
	};
	"rigscope/problems": {
		params: { readonly textDocument: DocumentVersion };
		result: PlacedProblems;
	};
	/** Tells what a runtime saw in a scene of that version. The result is false when no diagnostic can have changed. */
	"rigscope/played": {
		params: { readonly textDocument: DocumentVersion; readonly played: Played };
		result: boolean;
	};
	"rigscope/curves": {
		/** `timeline` is a pointer. */
		params: { readonly textDocument: DocumentVersion; readonly timeline: string };
		result: readonly KeyCurve[] | null;
	};
	"rigscope/edit": {
		/** `range` is the cursor or the selection, and `fix` is an id from `rigscope/problems`. */
		params: { readonly textDocument: DocumentVersion } & (
			| { readonly intent: Intent }
			| { readonly fix: string }
			| { readonly sketch: PartialIntent; readonly range?: Range }
		);
		/** Only a partial intent gets a question. The client applies the edits. */
		result: IntentResult<RangeEdit> | { readonly question: Question };
	};
	"rigscope/copyOffers": {
		params: { readonly textDocument: DocumentVersion; readonly range: Range };
		result: readonly CopyOffer[] | Refusal;
	};
	/** The result is an intent for `rigscope/edit`, in this document or another. */
	"rigscope/copy": {
		params: { readonly textDocument: DocumentVersion; readonly keys: CopiedKeys };
		result: Clip | Refusal;
	};
	"rigscope/pasteOutlook": {
		params: { readonly textDocument: DocumentVersion; readonly intent: Intent };
		result: PasteOutlook | Refusal;
	};
	/** All of a skeleton that is in no document, such as an old version of one. */
	"rigscope/sceneOfFile": {
		params: { readonly base64: string };
		result: SceneResult;
	};
	/** A binary skeleton's JSON. */
	"rigscope/decode": {
		params: { readonly base64: string };
		result: { readonly text: string } | Refusal;
	};
	/** A rig as a binary. `replaces` is the file as it is, which comes back unchanged while the text says the same. */
	"rigscope/encode": {
		params: { readonly text: string; readonly replaces?: string };
		result: { readonly base64: string; readonly losses: readonly string[] } | Refusal;
	};
	/** For a client that reads a rig itself. */
	"rigscope/art": {
		params: ArtQuery;
		result: SceneAssets;
	};
	/** A three-way merge of skeletons that need be in no document. An empty `base` stands for none. */
	"rigscope/merge": {
		params: Three<RigContent> & Settlement & { readonly labels?: Three<string> };
		result: Merged | Refusal;
	};
	/** Null for a document that is not an open skeleton. */
	"rigscope/target": {
		params: { readonly uri: string };
		result: Target | null;
	};
	/** The bytes of the config at `uri`, which need not exist, with one setting changed. The client writes them. */
	"rigscope/editConfig": {
		params: ConfigChange & { readonly uri: string };
		result: { readonly base64: string } | Refusal;
	};
	/** Gives a local file new content in one step. False where the server has no disk: the client then writes it. */
	"rigscope/replaceFile": {
		params: { readonly uri: string; readonly base64: string };
		result: boolean;
	};
	/** A rig for a folder of images or an atlas. The client writes it. `source` and `output` are URIs. */
	"rigscope/newRig": {
		params: { readonly source: string; readonly output?: string; readonly version?: FormatVersion };
		result: NewRig | Refusal;
	};
	"rigscope/checkWorkspace": {
		params: Record<string, never>;
		result: WorkspaceSummary;
	};
	/** The rigs in tabs that the editor has not loaded. Their problems are pushed until a later request leaves them out. */
	"rigscope/backgroundTabs": {
		params: { readonly uris: readonly string[] };
		result: null;
	};
}

export interface NewRig {
	/** Where it is to be saved. A file may be there already. */
	readonly uri: string;
	readonly text: string;
	readonly version: FormatVersion;
	/** For people: what was left out, and what else they should know. */
	readonly notes: readonly string[];
}

/** What a rig is checked for. */
export interface Target {
	/** The rig's own. */
	readonly version: FormatVersion;
	/** The version that its header names, when that is too old or too new to be `version`. */
	readonly stated?: string;
	/** The version that the config or a package.json names. */
	readonly runtime: string | null;
	/** Those that the config names. */
	readonly engines: readonly Engine[];
	readonly project: ProjectKind | null;
	/** The URI of the rig's config, or of where one would go. Null for a rig that is in no folder. */
	readonly config: string | null;
}

/** What a rig asks of the files around it. */
export interface ArtQuery {
	readonly uri: string;
	/** The URI of an atlas that the user picked. */
	readonly atlas?: string;
	/** With none given, any atlas in the rig's folder will do. */
	readonly regions?: readonly string[];
	/** `skeleton.images`. */
	readonly imageFolder?: string;
	/** `skeleton.audio`. */
	readonly soundFolder?: string;
	/** The events' `audio`. */
	readonly sounds?: readonly string[];
}

export interface SceneContext extends SceneAssets {
	/** Null for a file that is not open. */
	readonly documentVersion: number | null;
	/** Why the text gives no scene, when the answer is of the last good text. */
	readonly outdated?: string;
}

export interface SceneAssets {
	readonly art: SceneArt;
	readonly budgets: Budgets;
}

/** The problems themselves come as diagnostics. */
export interface WorkspaceSummary {
	readonly skeletons: number;
	readonly errors: number;
	readonly warnings: number;
	/** Files and folders that could not be checked. */
	readonly failures: readonly { readonly uri: string; readonly reason: string }[];
}

/** LSP's `initializationOptions`. */
export interface ServerOptions {
	/** Languages in which the editor reports JSON syntax errors itself, so that the server need not. */
	readonly syntaxCheckedLanguages?: readonly string[];
	/** Where a diagnostic's code links to, with `{code}` standing for it. */
	readonly ruleLink?: string;
	/** The editor's command that plays an animation, given a URI and a name. Without it, a lens gives only the duration. */
	readonly playCommand?: string;
	/** The editor's command that asks for what an intent lacks, given the parameters of `rigscope/edit`. */
	readonly refactorCommand?: string;
	/** The editor's command that saves a document, given its URI. It runs after a code action has changed the config. */
	readonly saveCommand?: string;
	/** The client answers FileRequests, so that rigs on any URI scheme get their art and config. */
	readonly servesFiles?: boolean;
	/** The client shows binary skeletons as JSON, under the URIs of `textUriOf`, so their problems have a place. */
	readonly opensBinaries?: boolean;
	/** The client draws the `data:` images in a hover's Markdown, which LSP has no capability for. */
	readonly showsImages?: boolean;
}

/** What the server asks of a client that `servesFiles`. Null is for a URI that leads nowhere. */
export interface FileRequests {
	"rigscope/readFile": {
		/** With `length`, only that many bytes from its start. With `start`, only the bytes from there on are needed. */
		params: { readonly uri: string; readonly length?: number; readonly start?: number };
		result: { readonly base64: string } | null;
	};
	"rigscope/readFolder": {
		params: { readonly uri: string };
		result: readonly (FileKind & { readonly name: string })[] | null;
	};
	"rigscope/stat": {
		params: { readonly uri: string };
		/** `modified` is in milliseconds. */
		result: (FileKind & { readonly size: number; readonly modified: number }) | null;
	};
}

export interface FileKind {
	/** A link has the kind of what it leads to. */
	readonly kind: "file" | "folder";
	readonly isLink: boolean;
}

/** Rigscope's own notifications from the server, by method. */
export interface Notifications {
	/** Files beside the text have changed: atlases, images, sounds, configs, or rigs that are not open. */
	"rigscope/filesChanged": { readonly uris: readonly string[] };
}

/** Every URI of an image or a sound lies inside a workspace folder or the rig's own folder. */
export interface SceneArt {
	/** Null when the rig has no atlas. */
	readonly atlas: SceneAtlas | null;
	/** The URIs of the atlases in the rig's folder. */
	readonly candidates: readonly string[];
	/** With no atlas, the loose images that were found under `skeleton.images`. */
	readonly images: readonly SceneImage[];
	/** The events' sounds that were found. */
	readonly sounds: readonly SceneSound[];
}

export interface SceneAtlas {
	readonly uri: string;
	readonly text: string;
	/** In the atlas's order. */
	readonly pages: readonly ScenePage[];
}

export interface ScenePage {
	readonly name: string;
	/** Null when the image cannot be shown. */
	readonly uri: string | null;
	/** For people: why `uri` is null. */
	readonly refusal?: string;
	/** Changes whenever the image does. */
	readonly stamp: string;
	readonly premultiplied: boolean;
}

export interface SceneImage {
	/** The name that attachments know it by. */
	readonly region: string;
	readonly uri: string;
	readonly stamp: string;
	readonly width: number;
	readonly height: number;
}

export interface SceneSound {
	/** An event's `audio`, as written. */
	readonly path: string;
	readonly uri: string;
	readonly stamp: string;
}
