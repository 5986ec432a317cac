import type { EditingCalls } from "./picture-intents";
import type { PlacedProblems } from "./placed-problem";
import type { Played } from "./played";
import type { Requests } from "./requests";
import type { CompareCalls, ExportCalls, ReviewMessage } from "./review-calls";
import type { SceneSelection } from "./scene";
import type { RevealTarget, Subject } from "./subject";

/** What the preview's webview may ask of the extension, by method. Each call is about the rig last opened. */
export interface PanelCalls extends CompareCalls, EditingCalls, ExportCalls, TrialCalls {
	/** Null when the text has moved on, in which case a `changed` message follows. */
	scene: { params: SceneSelection; result: PanelScene | null };
	sceneDifference: {
		params: SceneSelection & { readonly since?: string };
		result: Requests["rigscope/sceneDifference"]["result"] | null;
	};
	/** Null when the text has moved on, as for `scene`. */
	problems: { params: null; result: PlacedProblems | null };
	/** What a runtime saw in a scene of that version of the text. True when the rig's problems may have changed. */
	played: { params: { readonly version: number; readonly played: Played }; result: boolean };
	/** Reads a file that the last scene named. */
	readArt: { params: { readonly uri: string }; result: Uint8Array<ArrayBuffer> };
	/** Moves the cursor. With `follow` the preview then goes there, as it does when the user moves it. */
	reveal: { params: { readonly target: RevealTarget; readonly follow: boolean }; result: unknown };
	/** Asks the user for a place, and makes a folder there that is named after the rig. False when they back out. */
	createFolder: { params: { readonly suffix: string }; result: boolean };
	/** Into the folder last created. `name` may be any text from a rig. */
	writeFile: {
		params: { readonly name: string; readonly extension: string; readonly bytes: Uint8Array };
		result: unknown;
	};
	/** Tells the user what was saved. */
	closeFolder: { params: { readonly note: string }; result: unknown };
	pickAtlas: { params: null; result: unknown };
	toggleLock: { params: null; result: unknown };
}

/** The panel's calls for trying a region with another image. A `trial` message follows each change. */
export interface TrialCalls {
	/** Asks the user for the image. It takes the place of the rig's last trial. */
	tryRegion: { params: { readonly region: string }; result: unknown };
	readTrialImage: { params: null; result: Uint8Array<ArrayBuffer> };
	endTrial: { params: null; result: unknown };
	/** Asks the user, with `notes`, and then replaces the page if its CRC-32 is still `oldChecksum`. That ends the trial. */
	writePage: {
		params: {
			readonly trial: RegionTrial;
			readonly uri: string;
			readonly oldChecksum: number;
			readonly bytes: Uint8Array;
			readonly notes: readonly string[];
		};
		result: unknown;
	};
}

export interface RegionTrial {
	readonly region: string;
	readonly imageName: string;
}

/** The extension's answers to some of the calls. */
export type CallHandlers<Calls extends Record<keyof Calls, { params: unknown; result: unknown }> = PanelCalls> = {
	readonly [Method in keyof Calls]: (params: Calls[Method]["params"]) => Promise<Calls[Method]["result"]>;
};

export type PanelScene = Requests["rigscope/scene"]["result"];

/** How a rig was last looked at. The webview owns the fields, and ignores those that it cannot read. */
export type SavedView = Readonly<Record<string, unknown>>;

/** What VS Code keeps of a panel across a window reload. */
export interface PanelState {
	readonly version: 1;
	readonly uri: string;
	readonly locked: boolean;
}

/** From the extension to the webview. */
export type HostMessage =
	| { readonly type: "open"; readonly uri: string; readonly view: SavedView }
	/** Null for a panel that is the editor of its file, and so can show no other rig. */
	| { readonly type: "lock"; readonly locked: boolean | null }
	/** The rig's text, its art or its configuration changed. */
	| { readonly type: "changed" }
	/** `moved` is false when only the text around the cursor changed, which must not move the playhead. */
	| { readonly type: "subject"; readonly subject: Subject | null; readonly moved: boolean }
	/** The mouse rests on something in the text. */
	| { readonly type: "hover"; readonly subject: Subject | null }
	| { readonly type: "play"; readonly animation: string }
	/** Also sent when the image's file has changed. */
	| { readonly type: "trial"; readonly trial: RegionTrial | null }
	| ReviewMessage
	/** birpc's answer to a `call`. An Error does not survive the trip, so its message travels beside it. */
	| { readonly type: "reply"; readonly reply: object; readonly error?: string };

/** From the webview to the extension. */
export type PanelMessage =
	| { readonly type: "ready" }
	| { readonly type: "saveView"; readonly uri: string; readonly view: SavedView }
	/** One of `PanelCalls`, as birpc wraps it. */
	| { readonly type: "call"; readonly call: object };
