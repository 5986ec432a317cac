import type { PictureIntent } from "./picture-intents";
import type { TextEdit } from "./problem";
import type { AttachmentAddress } from "./subject";
import type { FormatVersion } from "./version";

/** A change to a rig, in the rig's own terms. `core/refactor` turns it into text edits. */
export type Intent = TextIntent | PictureIntent;

/** The edits that do what was meant, or why there are none. */
export type IntentResult<Edit = TextEdit> = Refactoring<Edit> | Refusal;

export interface Refactoring<Edit = TextEdit> {
	/** For people: `Delete bone "arm"`. */
	readonly title: string;
	/** To be applied together, as one undo step. None when the rig is as wanted already. */
	readonly edits: readonly Edit[];
	/** A sentence for each thing that goes or changes beyond what was asked. To be shown before the edits apply. */
	readonly sideEffects: readonly string[];
}

export interface Refusal {
	readonly refusal: string;
}

export type TextIntent =
	| UpgradeIntent
	| RetimeIntent
	| AddVertexIntent
	| RemoveVertexIntent
	| InsertBoneIntent
	| MoveBoneIntent
	| InsertSlotIntent
	| MoveSlotIntent
	| DeleteIntent;

export interface UpgradeIntent {
	readonly kind: "upgrade";
	readonly to: FormatVersion;
}

/** Keys before the span stay, and those after it move along with its end. */
export interface RetimeIntent {
	readonly kind: "retime";
	readonly animation: string;
	/** 2 makes it take twice as long. */
	readonly scale: number;
	/** In seconds. An absent end is the animation's own. */
	readonly from?: number;
	readonly to?: number;
}

export interface AddVertexIntent {
	readonly kind: "addVertex";
	readonly mesh: AttachmentAddress;
	/** The two vertices of an edge, or the three of a triangle. */
	readonly between: readonly number[];
	/** How near it lies to each of those, as positive numbers. Without them, in the middle. */
	readonly shares?: readonly number[];
}

export interface RemoveVertexIntent {
	readonly kind: "removeVertex";
	readonly mesh: AttachmentAddress;
	readonly vertex: number;
}

/** The new bone lies on its parent, with no transform of its own. */
export interface InsertBoneIntent {
	readonly kind: "insertBone";
	readonly name: string;
	readonly parent: string;
	/** A child of `parent`, which then hangs from the new bone. */
	readonly child?: string;
}

export interface MoveBoneIntent {
	readonly kind: "moveBone";
	readonly bone: string;
	/** The bone to hang it from. It keeps its place in the setup pose. */
	readonly parent?: string;
	/** The bone that it is to come before in the list, or null for the end. */
	readonly before?: string | null;
}

export interface InsertSlotIntent {
	readonly kind: "insertSlot";
	readonly name: string;
	readonly bone: string;
	/** The slot that it is to be drawn just behind, or null for the front. */
	readonly before: string | null;
}

export interface MoveSlotIntent {
	readonly kind: "moveSlot";
	readonly slot: string;
	/** The slot that it is to be drawn just behind, or null for the front. */
	readonly before: string | null;
}

export interface DeleteIntent {
	readonly kind: "delete";
	readonly part: NamedPart | AttachmentPart;
}

export interface NamedPart {
	readonly kind: "bone" | "slot" | "skin" | "event" | "animation" | "ik" | "transform" | "path" | "physics" | "slider";
	readonly name: string;
}

export interface AttachmentPart extends AttachmentAddress {
	readonly kind: "attachment";
}

/** An intent that still lacks some fields. The server asks for those in `ask`, in that order. */
export interface Sketch {
	readonly kind: TextIntent["kind"];
	/** Without this, it is the kind alone, and the first question is which of that kind's edits is meant. */
	readonly ask?: readonly string[];
	readonly [field: string]: unknown;
}

/** What the server must know to go on with a sketch. The client sends the sketch that its answer makes. */
export type Question = ChoiceQuestion | InputQuestion;

export interface ChoiceQuestion {
	readonly prompt: string;
	readonly choices: readonly Choice[];
}

export interface Choice {
	readonly label: string;
	readonly description?: string;
	readonly sketch: Sketch;
}

export interface InputQuestion {
	readonly prompt: string;
	/** The answer goes into this field of `sketch`. */
	readonly field: string;
	readonly sketch: Sketch;
	readonly expects: "text" | "number" | "numbers";
}
