import * as v from "valibot";
import { ATTACHMENT, type FieldsOf, field, INDEX, NUMBER, nameOf, SECONDS } from "./intent-fields";
import type { VersionedFix } from "./placed-problem";

/** The edits that are made in the preview. Their schemas stand here because the webview needs their types. */
export type PictureIntent =
	| Named<"dragVertices", typeof DRAG_VERTICES>
	| Named<"bakeDeform", typeof BAKE_DEFORM>
	| Named<"blendDeform", typeof BLEND_DEFORM>
	| Named<"dragBone", typeof DRAG_BONE>
	| Named<"moveKeys", typeof MOVE_KEYS>
	| Named<"deleteKeys", typeof DELETE_KEYS>
	| Named<"keyDrawOrder", typeof KEY_DRAW_ORDER>
	| SetCurveIntent;

type Named<Kind, Schema extends v.GenericSchema> = { readonly kind: Kind } & FieldsOf<Schema>;

export type SetCurveIntent = Named<"setCurve", typeof SET_CURVE>;
export type Playhead = FieldsOf<typeof PLAYHEAD>;
export type Vector = FieldsOf<typeof VECTOR>;
export type BoneChange = FieldsOf<typeof DRAG_BONE>["change"];
/** x1, y1, x2, y2 of a Bézier, with each x a share of the time to the next key. */
export type Ease = FieldsOf<typeof EASE>;

/** An intent that holds only while the document is at `version`. */
export interface VersionedIntent {
	readonly version: number;
	readonly intent: PictureIntent;
}

const VECTOR = v.object({ x: NUMBER, y: NUMBER });
const EASE = v.tuple([NUMBER, NUMBER, NUMBER, NUMBER]);
const PLAYHEAD = field(
	v.object({ animation: v.string(), time: SECONDS }),
	"Where a key is changed, or made if there is none. The time is in seconds.",
);
const SHOWN = field(ATTACHMENT, "The attachment on show. A linked mesh that inherits is keyed on its source.");
// A pose that has become NaN arrives as null.
const AXIS = v.message(NUMBER, "finite for the pose to be edited");
const POSE = field(
	v.array(v.object({ a: AXIS, b: AXIS, c: AXIS, d: AXIS })),
	"The world axes of every bone as it is posed at the playhead, in setup order.",
);

export const DRAG_VERTICES = v.object({
	at: PLAYHEAD,
	attachment: SHOWN,
	vertices: field(v.array(INDEX), "The vertices to move, counted from 0."),
	by: field(VECTOR, "How far they move in the world."),
	pose: POSE,
});

export const BAKE_DEFORM = v.object({ at: PLAYHEAD, attachment: SHOWN });

export const BLEND_DEFORM = v.object({
	timeline: field(v.string(), "The JSON pointer of a deform timeline."),
	time: field(SECONDS, "Where the blend is keyed, in seconds."),
	from: field(INDEX, "The index of one of the timeline's keys."),
	to: field(INDEX, "The index of another."),
	share: field(NUMBER, "How much of `to` is in the blend, from 0 to 1."),
});

export const DRAG_BONE = v.object({
	at: v.optional(field(PLAYHEAD, "Where the change is keyed. Without it, the setup pose changes.")),
	bone: field(nameOf("bone"), "The bone to change."),
	change: field(
		v.union(
			[v.object({ translate: VECTOR }), v.object({ rotate: NUMBER }), v.object({ scale: VECTOR })],
			'an object with a finite "translate", "rotate" or "scale"',
		),
		"A move in the world, a turn in the world in degrees anticlockwise, or factors along the bone's own axes.",
	),
	pose: POSE,
});

export const MOVE_KEYS = v.object({
	moves: field(v.array(v.object({ key: v.string(), time: SECONDS })), "Each key's JSON pointer and its new time."),
	copy: v.optional(field(v.boolean(), "Leaves the keys where they are, and puts copies at the new times.")),
});

export const DELETE_KEYS = v.object({ keys: field(v.array(v.string()), "The keys' JSON pointers.") });

export const SET_CURVE = v.object({
	key: field(v.string(), "The JSON pointer of the key that the curve leaves."),
	curve: field(
		v.union([v.picklist(["linear", "stepped"]), EASE], '"linear", "stepped" or four finite numbers'),
		"Four numbers are x1, y1, x2, y2 of a Bézier, with each x a share of the time to the next key.",
	),
	channel: v.optional(
		field(INDEX, "The channel whose values the y's are. Without it, each y is a share of every channel's change."),
	),
});

export const KEY_DRAW_ORDER = v.object({
	at: PLAYHEAD,
	slot: field(nameOf("slot"), "The slot that moves."),
	beside: field(nameOf("slot"), "The slot that it goes next to."),
	side: field(v.picklist(["behind", "front"]), "Which side of that slot it goes."),
});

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
	edit: { params: VersionedIntent | VersionedFix; result: EditOutcome };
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
