import type { AttachmentAddress } from "./subject";

/** What an official runtime did with one animation. The runtime only watches, and the played rules judge. */
export interface Played {
	/** Null for the setup pose. */
	readonly animation: string | null;
	readonly observations: readonly Observation[];
}

export type Observation = NotANumber | IkFlip | Fold | Seam | RuntimeFailure | NotPlayed;

/** When something was seen, and in which skins over the default one. */
export interface Seen {
	/** In seconds. */
	readonly time: number;
	readonly skins: readonly string[];
}

/** The bones and the constraints that can move something, nearest first. */
export interface Drivers {
	readonly bones: readonly string[];
	readonly constraints: readonly { readonly kind: string; readonly name: string }[];
}

/** The first frame in which a bone, or else what a slot shows, is NaN or infinite. */
export interface NotANumber extends Seen {
	readonly kind: "notANumber";
	readonly bone: string;
	readonly slot?: string;
	readonly drivers: Drivers;
}

/** The first frame in which an IK chain has jumped, though its target and its mix have not. */
export interface IkFlip extends Seen {
	readonly kind: "ikFlip";
	readonly constraint: string;
	readonly bone: string;
	readonly target: string;
	/** The time of the frame before. */
	readonly since: number;
	readonly degrees: number;
	readonly drivers: Drivers;
}

/** The frame in which most of a mesh shows its back. */
export interface Fold extends Seen {
	readonly kind: "fold";
	readonly attachment: AttachmentAddress;
	/** Of the mesh's area, from 0 to 1. */
	readonly share: number;
	/** Of all that is drawn in that frame. */
	readonly shareOfRig: number;
	/** Each counts the mesh's triangles from 0. */
	readonly triangles: readonly number[];
	/** False when the bones fold it without the deform too. */
	readonly isByDeform: boolean;
	/** Those that it is weighted to, or else its slot's. */
	readonly bones: readonly string[];
	readonly drivers: Drivers;
}

/** What jumps from the last frame to the first. Nothing says whether the animation is meant to loop. */
export interface Seam extends Seen {
	readonly kind: "seam";
	readonly pops: readonly Pop[];
}

export type Pop =
	| { readonly of: "bone"; readonly bone: string; readonly distance: number; readonly drivers: Drivers }
	| { readonly of: "shape"; readonly slot: string; readonly distance: number }
	| { readonly of: "color" | "attachment"; readonly slot: string };

/** The runtime threw, hung or ran out of memory. */
export interface RuntimeFailure {
	readonly kind: "failure";
	/** For people, to follow "The runtime": "threw: Invalid array length". */
	readonly what: string;
	/** Absent when it had not begun to play, or when nobody could tell. */
	readonly time?: number;
}

export interface NotPlayed {
	readonly kind: "notPlayed";
	/** For people: a sentence. */
	readonly reason: string;
}
