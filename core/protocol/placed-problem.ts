import type { Moment } from "./problem";

/** A problem by its place in the rig, for a client that has a picture and no text. Harmless hints are not among them. */
export interface PlacedProblem {
	readonly code: string;
	readonly level: "error" | "warning" | "suspicion";
	readonly message: string;
	readonly pointer: string;
	/** The animation that it is written in. */
	readonly animation?: string;
	/** The pointer of the timeline that it is written in. */
	readonly timeline?: string;
	/** The key that it is written in, with its time as written. */
	readonly key?: { readonly index: number; readonly time: number };
	readonly moment?: Moment;
	/** The likeliest first. */
	readonly fixes: readonly OfferedFix[];
}

export interface OfferedFix {
	/** Names the fix within one version of the text. */
	readonly id: string;
	readonly title: string;
}

/** The id of a fix that holds only while the document is at `version`. */
export interface VersionedFix {
	readonly version: number;
	readonly fix: string;
}

export interface PlacedProblems {
	/** The gravest first. */
	readonly problems: readonly PlacedProblem[];
	/** Null for a file that is not open. */
	readonly documentVersion: number | null;
}
