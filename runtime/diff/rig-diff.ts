/** How two rigs differ in their poses. `rigscope diff` prints it and scripts rely on it: add fields, never change one. */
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

export interface Change extends Place {
	readonly kind: ChangeKind;
	/** For `added` and `removed`: what sort of thing it is. */
	readonly part?: "bone" | "slot" | "skin" | "attachment";
	/** For `added`, `removed` and `bone`. */
	readonly name?: string;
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
	| "events";

/** World units. */
export const DEFAULT_TOLERANCE = 0.5;

export function hasDifferences({ setup, animations }: RigDiff): boolean {
	return [setup, ...animations].some(({ status }) => status !== "same");
}
