import { CONSTRAINT } from "../format/table/constraints";
import type { ConstraintKind, SymbolKind, ValueType } from "../format/types";
import type { JsonDocument } from "../json/json-document";
import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import type { Declarations, Declared } from "./declarations";
import type { Header } from "./header";
import type { Premise } from "./premise";

/** A skeleton as far as it can be read. Whatever is absent or of the wrong type is left undefined, for a rule to name. */
export interface Rig {
	readonly json: JsonDocument;
	readonly header: Header;
	readonly origin: Origin;
	/** The format that it is read as. */
	readonly version: FormatVersion;
	/** The same object until the rig is read anew, as for another version, frame rate, default skin or clip. */
	readonly outline: object;
	/** The same object until an edit may have changed which images the attachments ask for. */
	readonly imageNaming: object;
	/** Those that edits have upset under this outline, oldest first. */
	readonly upsetPremises: readonly Premise[];
	/** By slot: how often, under this outline, the vertex layout of an attachment has changed. */
	readonly reshapings: ReadonlyMap<string, number>;
	readonly bones: Declarations<Bone>;
	readonly slots: Declarations<Slot>;
	/** Of every kind, in the order of the text. */
	readonly constraints: readonly Constraint[];
	readonly constraintsByKind: Readonly<Record<ConstraintKind, Declarations<Constraint>>>;
	readonly skins: Declarations<Skin>;
	readonly events: Declarations<Declared>;
	readonly animations: Declarations<Animation>;
}

/** What a rig's text cannot tell of the file that holds it. */
export interface Origin {
	/** The text is the JSON form of a binary, so a game loads it with another reader. */
	readonly isBinary?: boolean | undefined;
}

export interface Bone extends Declared {
	readonly index: number;
	/** Only a bone that comes earlier, since the runtimes know no other. */
	readonly parent: Bone | undefined;
	readonly skinOnly: boolean;
}

export interface Slot extends Declared {
	readonly index: number;
	readonly bone: Bone | undefined;
	readonly hasDark: boolean;
}

export interface Constraint extends Declared {
	readonly kind: ConstraintKind;
	readonly skinOnly: boolean;
}

export interface Skin extends Declared {
	/** By slot name, then by key. */
	readonly attachments: ReadonlyMap<string, ReadonlyMap<string, Attachment>>;
	/** The same, in the order of the text. */
	readonly attachmentList: readonly Attachment[];
	/** False when some of its attachments could not be read. */
	readonly complete: boolean;
}

export interface Attachment {
	readonly node: JsonNode;
	/** Its variant in the format table: "mesh", "linkedmesh". Undefined when it is none of them. */
	readonly kind: string | undefined;
	readonly skin: Skin;
	readonly slot: string;
	readonly key: string;
}

/** Its timelines are read on demand, by `timelinesOf`. */
export interface Animation extends Declared {
	/** Only for a very long one, or a long one that is being edited: its timelines in groups that keep their identity through an edit to another. */
	readonly parts?: readonly AnimationPart[];
}

/** The timelines of one bone, slot, constraint or attachment; or a timeline that belongs to none. */
export interface AnimationPart {
	readonly node: JsonNode;
	readonly type: ValueType;
}

/** Attachments have no such list: their keys mean something only within a slot. */
export function declarationsOf(rig: Rig, kind: Exclude<SymbolKind, "attachment">): Declarations<Declared> {
	switch (kind) {
		case "bone":
			return rig.bones;
		case "slot":
			return rig.slots;
		case "skin":
			return rig.skins;
		case "event":
			return rig.events;
		case "animation":
			return rig.animations;
		default:
			return rig.constraintsByKind[kind];
	}
}

/** For messages: "bone", "IK constraint". */
export function nounOf(kind: SymbolKind): string {
	return CONSTRAINT.variants.get(kind)?.noun ?? kind;
}
