import type { AttachmentAddress } from "./subject";

export type Severity = "error" | "warning" | "hint";

/** A stretch of text, in UTF-16 units from the start of the file. */
export interface Span {
	readonly start: number;
	readonly end: number;
}

/** Replaces a span. Edits in one list never overlap, and all refer to the text before any of them. */
export interface TextEdit extends Span {
	readonly text: string;
}

export interface Fix {
	readonly title: string;
	/** True when the repair is the only sensible one, so that it may be applied without being looked at. */
	readonly safe: boolean;
	/** It rests on a reading that a syntax error puts in doubt, so not even `--unsafe-fixes` applies it. */
	readonly premature?: true;
	readonly edits: readonly TextEdit[];
}

/** Another place in the same file that takes part in a problem. */
export interface RelatedPlace extends Span {
	readonly message: string;
}

/** When a problem can be seen, and what to mark in the picture then. */
export interface Moment {
	readonly animation: string;
	/** In seconds. */
	readonly time: number;
	readonly attachment?: AttachmentAddress;
	/** Those of `attachment` that are at fault. */
	readonly vertices?: readonly number[];
	/** Its triangles that are folded over, counted from 0. */
	readonly triangles?: readonly number[];
	/** True when `bone` or `slot` jumps from `time`, which is the animation's end, to its start. */
	readonly seam?: true;
	/** Those to wear over the default skin, when it shows only in some. */
	readonly skins?: readonly string[];
	readonly bone?: string;
	readonly slot?: string;
}

export interface Problem extends Span {
	readonly code: string;
	readonly severity: Severity;
	/** Marks a hint that is probably a slip, which editors show more plainly than a harmless one. */
	readonly suspicion?: true;
	readonly message: string;
	/** RFC 6901, to the value that a person must change. Null in an atlas. */
	readonly pointer: string | null;
	readonly related?: RelatedPlace;
	readonly moment?: Moment;
	/** The likeliest first. Only that one may be safe. */
	readonly fixes: readonly Fix[];
}

/** A problem, told by what stays the same when its file is reformatted or its neighbours move. */
export interface BaselineEntry {
	readonly code: string;
	readonly severity: Severity;
	/** Like a pointer, but an item of a list goes by its name or its time. Empty where the fault is not in a value. */
	readonly place: string;
	/** The faulty value, then the names and figures in the message. Its wording may change between releases. */
	readonly facts: string;
}
