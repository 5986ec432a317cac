import type * as v from "valibot";
import type { ImageRequest, RegionImages } from "../atlas/region-image";
import type { FieldsOf } from "../protocol/intent-fields";
import type { IntentResult, Refusal } from "../protocol/intents";
import type { Subject } from "../protocol/subject";
import type { Declared } from "../rig/declarations";
import type { Animation, Bone, Constraint, Rig, Skin, Slot } from "../rig/rig";
import type { Staged } from "./staged";

/** All that there is to one kind of edit. Its code actions, palette command, validation and docs come from this. */
export interface Refactoring<Kind extends string = string, Fields = Record<string, unknown>> {
	/** The intent's `kind`. It is public, so it never changes. */
	readonly kind: Kind;
	/** As the palette shows it: "Insert Bone". */
	readonly title: string;
	/** What it does, in a sentence or two for the docs. */
	readonly summary: string;
	/** The intent's other fields. */
	readonly schema: v.GenericSchema<unknown, Fields> & { readonly entries: v.ObjectEntries };
	/** The code actions for a cursor. A refactoring that has this is in the palette too. */
	readonly offersAt?: (rig: Rig, cursor: CursorContext) => Offer<Fields>[];
	/** What the palette adds to those. Without it, one offer that asks for every required field. */
	readonly offersAnywhere?: (rig: Rig, topic: string | undefined) => Offer<Fields>[] | Refusal;
	/** The lists that the user picks fields from, where the schema does not tell. */
	readonly choices?: {
		readonly [Field in keyof Fields]?: (rig: Rig, known: Partial<Fields>, topic?: string) => PickList<Fields[Field]>;
	};
	/** Its palette command, after "rigscope.", where that is not its kind. */
	readonly command?: string;
	/** Other words that the palette finds it by. */
	readonly alsoCalled?: string;
	/** The titles of further palette commands, each of which shows only the offers of one topic. */
	readonly topics?: Readonly<Record<string, string>>;
	/** Whether `plan` is also given a rig of 3.5 to 3.7, of which little can be read as it stands. */
	readonly takesOldVersions?: true;
	/** What `plan` must know of the art. The caller reads that first, since core reads no file. */
	readonly imagesNeeded?: (rig: Rig, intent: Fields) => ImageRequest | undefined;
	/** The edits for a valid intent, on a rig with no syntax error. Slow work is a generator, so that it can be cancelled. */
	readonly plan: (rig: Rig, intent: Fields, images?: RegionImages) => IntentResult | Staged<IntentResult>;
}

/** Gives the functions of a refactoring their types from its schema. */
export function defineRefactoring<const Kind extends string, Schema extends v.GenericSchema>(
	refactoring: { readonly schema: Schema } & Refactoring<Kind, NoInfer<FieldsOf<Schema>>>,
): Refactoring<Kind, FieldsOf<Schema>> {
	return refactoring;
}

/** An edit that the user may choose. It is not worked out until then. */
export interface Offer<Fields> {
	readonly label: string;
	readonly known?: Partial<Fields>;
	/** The fields to ask for, in order. */
	readonly ask?: readonly (keyof Fields & string)[];
	readonly topic?: string;
}

/** Where the cursor is. Each part is set only when the cursor is in its declaration. */
export interface CursorContext {
	/** What the two ends of the selection are about. */
	readonly start: Subject;
	readonly end: Subject;
	/** The member of the root that it is in, such as "skeleton". */
	readonly section: string | undefined;
	readonly bone: Bone | undefined;
	readonly slot: Slot | undefined;
	readonly skin: Skin | undefined;
	readonly constraint: Constraint | undefined;
	readonly event: Declared | undefined;
	readonly animation: Animation | undefined;
}

export interface PickList<Value> {
	readonly prompt: string;
	readonly options: readonly Option<Value>[];
	/** Each value is an array, and the user may pick several, which are joined. */
	readonly several?: boolean;
}

export interface Option<Value> {
	readonly label: string;
	readonly description?: string;
	readonly value: Value;
}
