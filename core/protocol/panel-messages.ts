import type { Requests } from "./requests";
import type { SceneSelection } from "./scene";
import type { Subject } from "./subject";

/** What the preview's webview may ask of the extension, by method. Each call is about the rig last opened. */
export interface PanelCalls {
	/** Null when the text has moved on, in which case a `changed` message follows. */
	scene: { params: SceneSelection; result: PanelScene | null };
	/** Reads a file that the last scene named. */
	readArt: { params: { readonly uri: string }; result: Uint8Array<ArrayBuffer> };
	pickAtlas: { params: null; result: unknown };
	toggleLock: { params: null; result: unknown };
}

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
	| { readonly type: "lock"; readonly locked: boolean }
	/** The rig's text, its art or its configuration changed. */
	| { readonly type: "changed" }
	/** `moved` is false when only the text around the cursor changed, which must not move the playhead. */
	| { readonly type: "subject"; readonly subject: Subject | null; readonly moved: boolean }
	| ({ readonly type: "reply" } & Reply);

/** From the webview to the extension. */
export type PanelMessage =
	| { readonly type: "ready" }
	| { readonly type: "saveView"; readonly uri: string; readonly view: SavedView }
	| { readonly type: "call"; readonly id: number; readonly method: keyof PanelCalls; readonly params: unknown };

export type Reply = { readonly id: number; readonly result: unknown } | { readonly id: number; readonly error: string };
