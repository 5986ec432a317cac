import type { AttachmentAddress } from "./subject";
import type { Axes } from "./world-transform";

/** The edits that are made in the preview. Keys and timelines are named by their JSON pointers. */
export type PictureIntent =
	| DragVerticesIntent
	| BakeDeformIntent
	| BlendDeformIntent
	| DragBoneIntent
	| MoveKeysIntent
	| DeleteKeysIntent
	| SetCurveIntent
	| KeyDrawOrderIntent;

/** An edit that the preview shows while the user is still making it. It lapses when the document leaves `version`. */
export interface Trial {
	readonly version: number;
	readonly intent: PictureIntent;
}

/** Where a key is changed, or made if there is none. */
export interface Playhead {
	readonly animation: string;
	/** In seconds. */
	readonly time: number;
}

export interface Vector {
	readonly x: number;
	readonly y: number;
}

export interface DragVerticesIntent {
	readonly kind: "dragVertices";
	readonly at: Playhead;
	/** The one on show. The key goes to its source when it is a linked mesh that inherits. */
	readonly attachment: AttachmentAddress;
	readonly vertices: readonly number[];
	/** In the world. */
	readonly by: Vector;
	/** Every bone as it is posed at the playhead, in setup order. The text alone does not tell. */
	readonly pose: readonly Axes[];
}

/** Keys the shape that the attachment has at the playhead. */
export interface BakeDeformIntent {
	readonly kind: "bakeDeform";
	readonly at: Playhead;
	readonly attachment: AttachmentAddress;
}

export interface BlendDeformIntent {
	readonly kind: "blendDeform";
	readonly timeline: string;
	readonly time: number;
	/** The indices of two of its keys. */
	readonly from: number;
	readonly to: number;
	/** 0 is `from`, and 1 is `to`. */
	readonly share: number;
}

export interface DragBoneIntent {
	readonly kind: "dragBone";
	/** Absent for the setup pose. */
	readonly at?: Playhead;
	readonly bone: string;
	readonly change: BoneChange;
	readonly pose: readonly Axes[];
}

export type BoneChange =
	/** In the world. */
	| { readonly translate: Vector }
	/** How far its x axis turns in the world, in degrees anticlockwise. */
	| { readonly rotate: number }
	/** Factors along its own axes. */
	| { readonly scale: Vector };

/** A key replaces one that it lands on, except among events, which may share a time. */
export interface MoveKeysIntent {
	readonly kind: "moveKeys";
	readonly moves: readonly { readonly key: string; readonly time: number }[];
	/** Leaves the keys where they are, and puts copies at the new times. */
	readonly copy?: boolean;
}

/** A timeline goes with its last key. */
export interface DeleteKeysIntent {
	readonly kind: "deleteKeys";
	readonly keys: readonly string[];
}

/** x1, y1, x2, y2 of a Bézier, with each x a share of the time to the next key. */
export type Ease = readonly [number, number, number, number];

export interface SetCurveIntent {
	readonly kind: "setCurve";
	/** The key that the curve leaves. */
	readonly key: string;
	readonly curve: "linear" | "stepped" | Ease;
	/** With it, each y is a value of that channel. Without, it is a share of the change in every channel. */
	readonly channel?: number;
}

export interface KeyDrawOrderIntent {
	readonly kind: "keyDrawOrder";
	readonly at: Playhead;
	readonly slot: string;
	/** It goes next to this slot. */
	readonly beside: string;
	readonly side: "behind" | "front";
}

/** The way from one key to the next, as the curve editor shows it. */
export interface KeyCurve {
	readonly kind: "linear" | "stepped" | "bezier";
	/** A deform, and any timeline of 3.8, has one channel: progress from 0 to 1. */
	readonly channels: readonly ChannelCurve[];
}

export interface ChannelCurve {
	readonly name: string;
	readonly from: number;
	readonly to: number;
	/** Each y is a value of the channel. Unless the curve is a Bézier, they lie on the straight line. */
	readonly handles: Ease;
}

/** What the preview's webview may ask of the extension in order to edit. */
export interface EditingCalls {
	edit: { params: Trial; result: EditOutcome };
	curves: { params: { readonly version: number; readonly timeline: string }; result: readonly KeyCurve[] | null };
	/** Opens the rig's text unless it is open: only an open document can be edited, and its edits undone. */
	openText: { params: null; result: unknown };
	stepHistory: { params: "undo" | "redo"; result: unknown };
}

export interface EditOutcome {
	/** False also when the text was as wanted already, or the user backed out. */
	readonly changed: boolean;
	readonly refusal?: string;
}
