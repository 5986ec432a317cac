import type { AttachmentAddress } from "./subject";

// Baking needs a runtime, which core never loads. So core says what to look at, and the runtime's side gives numbers.

export interface SampleRequest {
	readonly probes: readonly Probe[];
	/** Whether bones are sampled with physics, which starts from rest in each animation. */
	readonly physics: boolean;
}

/** Something to read from a posed skeleton that wears `skins`. */
export type Probe = {
	readonly skins: readonly string[];
} /** a, b, c, d, x and y in the world: the bone's own, and then its parent's. */ & (
	| { readonly kind: "bone"; readonly bone: string }
	/** Red, green, blue and alpha; then the dark colour's red, green and blue, if the slot has one. */
	| { readonly kind: "color"; readonly slot: string }
	/** The index in `keys` of the attachment shown, or -1. */
	| { readonly kind: "attachment"; readonly slot: string; readonly keys: readonly string[] }
	/** `length` displacements, as a deform key has them, while the attachment is shown. */
	| { readonly kind: "deform"; readonly attachment: AttachmentAddress; readonly length: number }
	/** The frame of its sequence while it is shown, or -1 for the setup frame. */
	| { readonly kind: "frame"; readonly attachment: AttachmentAddress }
	/** The setup place of each slot that is drawn in turn. */
	| { readonly kind: "drawOrder" }
);

/** Some numbers at one time. */
export interface Point {
	readonly time: number;
	readonly values: readonly number[];
}

/** Each list has an entry for each probe. */
export interface Samples {
	readonly setup: readonly (readonly number[])[];
	/** The points are so close that straight lines join them. */
	readonly animations: readonly { readonly name: string; readonly tracks: readonly (readonly Point[])[] }[];
}
