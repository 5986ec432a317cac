import type { PartName } from "../parts";

/** How two rigs differ. `rigscope diff` prints it and scripts rely on it: add fields, never change one. */
export interface RigDiff {
	readonly setup: PoseDiff;
	/** Those of the new rig in its order, and then those that were removed. */
	readonly animations: readonly AnimationDiff[];
	/** For people: what could not be compared. */
	readonly notes: readonly string[];
}

export interface AnimationDiff extends PoseDiff {
	readonly name: string;
}

/** `time`, `slot` and `skin` place the largest move, and are there only when it is over the tolerance. */
export interface PoseDiff extends Place {
	readonly status: "same" | "changed" | "added" | "removed";
	/** The farthest that a vertex of one rig lies from the same vertex of the other, in world units. */
	readonly maxDistance: number;
	/** What differs and is not a move of a vertex, in order of time. */
	readonly changes: readonly Change[];
	/** The stretches of time in which the rigs differ, each from its first differing sample to its last. */
	readonly spans?: readonly Span[];
	/** Only when it changed: each timeline that sets other values, or each bone and attachment that is placed otherwise. */
	readonly edits?: readonly Edit[];
	/** What is likeliest behind the largest move: a change to its attachment, or to a part that carries that. */
	readonly cause?: Edit;
}

/** A part whose own values differ. */
export interface Edit extends PartName {
	/** The kind of the timeline that differs. Without it, the part differs in the setup pose. */
	readonly timeline?: string;
	readonly status?: "changed" | "added" | "removed";
	/** The times of the keys that differ, and the first of them. */
	readonly keyTimes?: readonly number[];
	readonly time?: number;
	/** For people; its wording may change. */
	readonly message: string;
}

export type Span = readonly [from: number, to: number];

export interface Place {
	/** Seconds. Absent in the setup pose. */
	readonly time?: number;
	readonly slot?: string;
	/** A skin that shows the difference. */
	readonly skin?: string;
	/** The attachment's key in its skin. */
	readonly attachment?: string;
}

/** `part` and `name` are there when a part was added, removed or set otherwise; a `bone` change has the `name`. */
export interface Change extends Place, Partial<PartName> {
	readonly kind: ChangeKind;
	/** For a `setting`: the format's name for it. */
	readonly field?: string;
	/** For a `bone`: as for the largest move. */
	readonly cause?: Edit;
	/** For people; its wording may change. */
	readonly message: string;
}

export type ChangeKind =
	| "added"
	| "removed"
	| "attachment"
	| "sequence"
	| "color"
	| "blend"
	| "mesh"
	| "clipping"
	| "drawOrder"
	| "bone"
	| "duration"
	| "events"
	| "setting"
	| "weights"
	| "keys"
	| "broken";

/** World units. */
export const DEFAULT_TOLERANCE = 0.5;

export function hasDifferences({ setup, animations }: RigDiff): boolean {
	return [setup, ...animations].some(({ status }) => status !== "same");
}
