import type { JsonNode } from "../json/json-node";
import type { PlainMembers } from "../json/plain-members";
import type { FormatVersion } from "../protocol/version";
import type { EngineNeeds } from "./engine-needs";
import type { VersionRange } from "./versions";

export const CONSTRAINT_KINDS = ["ik", "transform", "path", "physics", "slider"] as const;
export type ConstraintKind = (typeof CONSTRAINT_KINDS)[number];

/** Each kind has names of its own: a bone and a slot may share one, and so may an IK and a path constraint. */
export type SymbolKind = "bone" | "slot" | "skin" | "attachment" | "event" | "animation" | ConstraintKind;

/** What the format expects at one place. */
export type ValueType =
	| NumberType
	| { readonly kind: "boolean" }
	| { readonly kind: "text" }
	| ColorType
	| { readonly kind: "numbers" }
	| { readonly kind: "curve" }
	| ChoiceType
	| NameType
	| ListType
	| MapType
	| ObjectType
	| UnionType;

export interface NumberType {
	readonly kind: "number";
	readonly unit?: "seconds" | "degrees" | "units";
	readonly whole?: boolean;
	/** Only for a whole number. */
	readonly min?: number;
}

export interface ColorType {
	readonly kind: "color";
	/** As the editor writes it: 8 with alpha, 6 without. */
	readonly digits: 6 | 8;
}

export interface ChoiceType {
	readonly kind: "choice";
	readonly values: readonly string[];
	/** True when the JavaScript runtimes also take a value with a capital first letter. */
	readonly lenient?: boolean;
}

export interface NameType {
	readonly kind: "name";
	readonly of: SymbolKind;
	/** Otherwise it refers to a name that is declared elsewhere. */
	readonly declares?: boolean;
	/** What an empty name means, where it means something. */
	readonly empty?: string;
}

export interface ListType {
	readonly kind: "list";
	readonly item: ValueType;
	/** Present when the list holds the keys of a timeline. */
	readonly timeline?: TimelineKind;
}

/** An object whose members have names that the author chose. */
export interface MapType {
	readonly kind: "map";
	readonly name: NameType;
	readonly value: ValueType;
}

export interface ObjectType {
	readonly kind: "object";
	/** For messages: "bone", "deform key". */
	readonly noun: string;
	readonly fields: Readonly<Record<FormatVersion, ReadonlyMap<string, Field>>>;
	/** The members that leave a walk of the format nothing to tell. */
	readonly plainMembers: Readonly<Record<FormatVersion, PlainMembers>>;
	/** Those of every version. */
	readonly allFields: readonly Field[];
	readonly requiredFields: readonly Field[];
	/** Those that only some engines cannot do without. */
	readonly fieldsForEngines: readonly Field[];
	/** What its members are, when they are more than fields. */
	readonly holds?: "timelines" | "sections" | "properties";
}

/** One of several objects, told apart by their `type`. */
export interface UnionType {
	readonly kind: "union";
	readonly noun: string;
	readonly variants: ReadonlyMap<string, ObjectType>;
	/** The `type` that an object without one has. */
	readonly implied?: string;
	/** The variant that the object is, or is evidently meant to be. */
	variantOf(node: JsonNode): string | undefined;
}

export interface Field extends VersionRange {
	readonly name: string;
	readonly type: ValueType;
	readonly doc: string;
	readonly default?: number | string | boolean;
	/** The field beside it whose value it takes when absent. */
	readonly defaultsTo?: string;
	readonly required?: boolean;
	/** True when null means the same as leaving it out. */
	readonly nullable?: boolean;
	/** True when no pose depends on it. */
	readonly cosmetic?: boolean;
	/** Its name after `until`, when nothing else about it changed. */
	readonly renamedTo?: string;
	/** What the versions that lack it have in its place, when that is more than another name. */
	readonly elsewhere?: string;
	readonly engines?: EngineNeeds;
}

export interface TimelineKind {
	/** As the format spells it: "rotate", "drawOrder". */
	readonly name: string;
	/** What a curve has four numbers for, in order. None when the keys take no curve. */
	readonly channels: readonly Channel[];
	readonly key: ObjectType;
	/** True when the 4.x runtimes pass over an empty list of keys. For the others it breaks the animation. */
	readonly skippedWhenEmpty: boolean;
}

export interface Channel {
	readonly name: string;
	/** The key's field that holds its value. A deform has none: its channel is progress from 0 to 1. */
	readonly field?: string;
	/** For a colour, which of red, green, blue and alpha. */
	readonly component?: number;
}
