import * as v from "valibot";
import { type FieldsOf, field, SECONDS } from "./intent-fields";

/** What keys refer to by name. A constraint goes by its kind. */
export const MAPPED_KINDS = [
	"bone",
	"slot",
	"skin",
	"attachment",
	"event",
	"ik",
	"transform",
	"path",
	"physics",
	"slider",
] as const;

export type MappedKind = (typeof MAPPED_KINDS)[number];

/** Which keys of a rig to copy. */
export const COPIED_KEYS = v.object({
	animations: v.optional(field(v.array(v.string()), "The source's animations to copy. Without it, all.")),
	timelines: v.optional(
		field(
			v.array(v.string()),
			'Only the timelines at or under these paths in each animation, such as "bones/hip" or "bones/hip/rotate".',
		),
	),
	from: v.optional(field(SECONDS, "Only the keys from this time on, in seconds.")),
	to: v.optional(field(SECONDS, "Only the keys up to this time, in seconds.")),
});

export type CopiedKeys = FieldsOf<typeof COPIED_KEYS>;

const MAPPING = v.object({
	kind: v.optional(v.picklist(MAPPED_KINDS)),
	slot: v.optional(v.string()),
	from: v.string(),
	to: v.nullable(v.string()),
});

export type Mapping = FieldsOf<typeof MAPPING>;

/** Where copied keys go. */
export const PASTING = v.object({
	as: v.optional(field(v.string(), "The animation to paste as, or into. Without it, the one of the same name.")),
	at: v.optional(field(SECONDS, "The time that `from`, or else 0, moves to. Without it, the keys keep their times.")),
	map: v.optional(
		field(
			v.array(MAPPING),
			"This rig's names for parts of the source. A `to` of null leaves a part out, and `slot` limits the entry of an attachment to one slot of the source.",
		),
	),
	strict: v.optional(
		field(v.boolean(), "True refuses the paste when any keys would be left out, or lose something in this version."),
	),
});

export const PASTE_ANIMATION = v.object({
	source: field(v.string(), "The JSON text of the skeleton to copy from. It may be of another version."),
	sourceIsBinary: v.optional(
		field(v.boolean(), "True when `source` is the JSON form of a binary, which plays a keyed shear mix otherwise."),
	),
	...COPIED_KEYS.entries,
	...PASTING.entries,
});

export type PasteFields = FieldsOf<typeof PASTE_ANIMATION>;

/** Copied keys, as the intent that pastes them. Its `source` has only the animations that it needs. */
export type Clip = {
	readonly kind: "pasteAnimation";
	readonly source: string;
	readonly sourceIsBinary?: boolean;
} & CopiedKeys & {
		readonly animations: readonly string[];
	};

/** Something that can be copied at a cursor. */
export interface CopyOffer {
	readonly label: string;
	readonly keys: CopiedKeys;
}

/** What a user may want to settle before a paste. */
export interface PasteOutlook {
	/** Those of the rig to paste into. */
	readonly animations: readonly string[];
	readonly missing: readonly MissingPart[];
}

/** A part that copied keys refer to, and that the rig to paste into lacks. */
export interface MissingPart {
	readonly kind: MappedKind;
	readonly name: string;
	/** For an attachment: its slot in the source. */
	readonly slot?: string;
	/** For people: `IK constraint "aim"`. */
	readonly label: string;
	/** The names that it could be mapped to. */
	readonly candidates: readonly string[];
	readonly nearest?: string;
}
