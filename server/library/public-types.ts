// The library's types, as they are published. Programs rely on them: add, and never rename or remove.

import type { Intent } from "./intent-type";

export type { Intent };

/** The problems of a skeleton's JSON, however broken, as `rigscope check` reports them. Throws when it is no skeleton. */
export declare function check(text: RigInput, options?: CheckOptions): CheckResult;

/** The text with one fix applied. The other fixes of that check no longer hold for it: check it again. */
export declare function applyFix(text: RigInput, fix: Fix): string;

/** Carries out an intent, or several in turn, all or none. The rest of the text keeps its layout. */
export declare function edit(
	text: RigInput,
	intents: Intent | readonly Intent[],
	options?: EditOptions,
): Edited | Refusal;

/** With `bake` or `measure`, a conversion plays the rig in the official runtimes, and so gives a promise. */
export declare function convert(text: RigInput, options: PlayedConvertOptions): Promise<Converted | Refusal>;
/** The rig in another version of the format, later or older. */
export declare function convert(text: RigInput, options?: ConvertOptions): Converted | Refusal;

/** A binary skeleton's JSON. Refused, with the byte position, when it is damaged. */
export declare function decode(bytes: Uint8Array): Formatted | Refusal;

/** The rig as a binary skeleton of its version. Refused when it has an error. */
export declare function encode(text: RigInput): Encoded | Refusal;

/** The target with animations of the source in it. The source may be of another version. */
export declare function copy(source: RigInput, target: RigInput, options?: CopyOptions): Edited | Refusal;

/** The text laid out as the Spine editor does it. Refused when it has a syntax error. */
export declare function format(text: RigInput): Formatted | Refusal;

/** One rig with the changes that `ours` and `theirs` each made to `base`, which is "" when they share no ancestor. */
export declare function merge(
	base: RigInput,
	ours: RigInput,
	theirs: RigInput,
	options?: MergeOptions,
): Merged | Refusal;

/** A pose, from the official runtime of the rig's version. */
export declare function pose(text: RigInput, options?: PoseOptions): Promise<Pose & Noted>;

/** Compares two rigs by their poses. */
export declare function diff(oldText: RigInput, newText: RigInput, options?: DiffOptions): Promise<Diff>;

/** Draws a pose, or a contact sheet of an animation. */
export declare function render(text: RigInput, options?: RenderOptions): Promise<Picture>;

/** A rig's JSON, or the bytes of its file, which may be a binary skeleton. Places and results are of its JSON. */
export type RigInput = string | Uint8Array;

export type SpineVersion = "3.8" | "4.0" | "4.1" | "4.2" | "4.3";

export type Severity = "error" | "warning" | "hint";

export interface CheckOptions {
	/** The text of the rig's atlas. Without it, the art is not checked. */
	readonly atlas?: string;
	/** The runtime that will load the rig. */
	readonly runtime?: SpineVersion;
	/** The families of runtimes that will load it. */
	readonly engines?: readonly ("js" | "csharp" | "cpp")[];
	/** Severities, by rule code. */
	readonly rules?: Readonly<Record<string, Severity | "off">>;
}

/** The rig's art, which only `regionToMesh` looks at. */
export interface EditOptions {
	/** The text of the rig's atlas, so that a mesh keeps off the pixels that were stripped from its region. */
	readonly atlas?: string;
	/** For an outline. By page name, or with no atlas by region name. */
	readonly images?: RenderOptions["images"];
}

export interface CheckResult {
	readonly spineVersion: SpineVersion;
	/** In the order of the text. */
	readonly problems: readonly Problem[];
	/** How many problems are past the limit on those listed. */
	readonly omitted: number;
	/** The faults of the atlas, with their places and fixes in its text. */
	readonly atlasProblems: readonly Problem[];
}

/** Counted from 1, with columns in UTF-16 units. The end is just past the last character. */
export interface Place {
	readonly line: number;
	readonly column: number;
	readonly endLine: number;
	readonly endColumn: number;
}

export interface Problem extends Place {
	readonly code: string;
	readonly severity: Severity;
	readonly message: string;
	/** RFC 6901, to the value that must change. Null in an atlas. */
	readonly pointer: string | null;
	/** Whether its first fix is safe, so that `rigscope check --fix` repairs it. */
	readonly fixable: boolean;
	/** The likeliest first. */
	readonly fixes: readonly Fix[];
	/** Another place that takes part in it. */
	readonly related?: Place & { readonly message: string };
}

export interface Fix {
	readonly title: string;
	/** True when it is the only sensible repair, and every value survives it. */
	readonly safe: boolean;
	/** They do not overlap, and all refer to the text that was checked. */
	readonly edits: readonly (Place & { readonly text: string })[];
}

export interface ConvertOptions {
	/** Without it, the version stays. */
	readonly to?: SpineVersion;
	/** The text of an atlas, to convert its layout too. */
	readonly atlas?: string;
}

/**
 * `bake` turns physics, sliders and whatever else the older version would move differently into keys. `measure` compares
 * the poses before and after, as a call with `bake` does too unless it is false.
 */
export type PlayedConvertOptions = ConvertOptions &
	({ readonly bake: boolean; readonly measure?: boolean } | { readonly measure: boolean });

export interface Converted extends Edited {
	/** The text of the atlas, if one was given. */
	readonly atlas?: string;
	/** The largest pose difference, if it was measured. */
	readonly difference?: ConversionDifference;
}

export interface ConversionDifference extends Sighting {
	/** How far a vertex or a bone is from where it was, in world units. */
	readonly distance: number;
	/** Such as `slot "cape"`. Null when nothing moved. */
	readonly part: string | null;
	/** The first of each kind of difference that is no move, such as another colour. */
	readonly changes: readonly (Sighting & { readonly message: string })[];
	/** All this for people; its wording may change. */
	readonly message: string;
}

export interface Sighting {
	/** Null for the setup pose. */
	readonly animation: string | null;
	readonly time: number;
	readonly skins: readonly string[];
}

/** The fields of the intent `pasteAnimation`. Without any, every animation is copied. */
export type CopyOptions = Omit<Extract<Intent, { kind: "pasteAnimation" }>, "kind" | "source" | "sourceIsBinary">;

export interface Formatted {
	readonly text: string;
}

export interface Edited {
	readonly text: string;
	/** A sentence for each thing that went or changed beyond what was asked. */
	readonly sideEffects: readonly string[];
}

export interface Encoded {
	readonly bytes: Uint8Array;
	/** What the binary does not hold. */
	readonly losses: readonly { readonly pointer: string; readonly message: string }[];
}

export type MergeSide = "ours" | "theirs";

export interface MergeOptions {
	/** The side to take, by a conflict's place or pointer, or by one above it. The longest that applies counts. */
	readonly settle?: Readonly<Record<string, MergeSide>>;
	/** The side to take at every other conflict. */
	readonly prefer?: MergeSide;
}

export interface Merged extends Edited {
	/** Those that are still open. `text` loads all the same, and has our side at each. */
	readonly conflicts: readonly Conflict[];
	readonly settled: readonly (Conflict & { readonly side: MergeSide })[];
}

export interface Conflict {
	/** RFC 6901, into the merged text. For an item that the text lacks, the pointer of its list. */
	readonly pointer: string;
	/** A pointer in which an item goes by its name and a key by `@` and its time, so that no settlement changes it. */
	readonly place: string;
	readonly message: string;
	/** What each input has there. Absent where it has nothing. */
	readonly base?: unknown;
	readonly ours?: unknown;
	readonly theirs?: unknown;
}

export interface Refusal {
	/** Why nothing was changed. */
	readonly refusal: string;
}

export interface PoseOptions {
	/** Without it, the setup pose. */
	readonly animation?: string;
	/** In seconds, 0 unless given. Time does not loop. */
	readonly time?: number;
	/** Combined in order, over the default skin. */
	readonly skins?: readonly string[];
	/** False leaves physics out. */
	readonly physics?: boolean;
	/** The text of the rig's atlas. */
	readonly atlas?: string;
}

export interface Pose {
	readonly version: 1;
	/** Null for the setup pose. */
	readonly animation: string | null;
	readonly time: number;
	/** In world space. */
	readonly bones: readonly { name: string; x: number; y: number; rotation: number }[];
	/** Those that show an attachment, in draw order. `vertices` are world x, y pairs. */
	readonly slots: readonly {
		name: string;
		attachment: string;
		region: string | null;
		color: readonly number[];
		vertices: readonly number[];
	}[];
}

export interface Noted {
	/** For people: why the result may not be what the text holds, such as a broken part that was left out. */
	readonly notes: readonly string[];
}

export interface RenderOptions extends PoseOptions {
	/** By the page's name in the atlas: the bytes of a PNG file, or RGBA pixels such as an ImageData. */
	readonly images?: Readonly<
		Record<string, Uint8Array | { width: number; height: number; data: Uint8Array | Uint8ClampedArray }>
	>;
	/** The side of the picture, or of each cell of a sheet, in pixels. 512 unless given. */
	readonly size?: number;
	/** Draws a contact sheet of this many times in the animation. */
	readonly frames?: number;
	readonly columns?: number;
	/** Draws the meshes and the bones over the art. */
	readonly wireframe?: boolean;
	/** As rrggbb or rrggbbaa. Transparent unless given. */
	readonly background?: string;
	/** Overrides the atlas's alpha mode. */
	readonly alpha?: "premultiplied" | "straight";
}

export interface Picture extends Noted {
	/** The bytes of a PNG file. */
	readonly png: Uint8Array;
}

export interface DiffOptions {
	/** How far a vertex may move unnoticed, in world units. 0.5 unless given. */
	readonly tolerance?: number;
}

export interface Diff extends Noted {
	readonly version: 1;
	/** True when `rigscope diff` would exit with 1. */
	readonly differs: boolean;
	readonly setup: PoseDiff;
	readonly animations: readonly (PoseDiff & { readonly name: string })[];
}

/** Its place is that of the largest move. */
export interface PoseDiff extends DiffPlace {
	readonly status: "same" | "changed" | "added" | "removed";
	readonly maxDistance: number;
	/** What differs and is not a move. */
	readonly changes: readonly (Difference & { readonly kind: string; readonly field?: string })[];
	/** The stretches of time in which the rigs differ. */
	readonly spans?: readonly (readonly [from: number, to: number])[];
	/** The parts and timelines whose own values differ. */
	readonly edits?: readonly Difference[];
	/** The likeliest of those behind the largest move. */
	readonly cause?: Difference;
}

export interface Difference extends DiffPlace {
	/** For people; its wording may change. */
	readonly message: string;
	/** The kind of part, such as "bone", and its name. */
	readonly part?: string;
	readonly name?: string;
	readonly timeline?: string;
	readonly keyTimes?: readonly number[];
}

export interface DiffPlace {
	readonly time?: number;
	readonly slot?: string;
	readonly skin?: string;
	readonly attachment?: string;
}
