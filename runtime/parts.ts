import type { AttachmentAddress } from "../core/protocol/subject";
import type { ConstraintKind } from "./frame";

/** Something in a rig that a game can ask for by name. */
export interface PartName {
	readonly part: "skeleton" | "bone" | "slot" | "constraint" | "skin" | "attachment" | "event";
	/** For an attachment, its key in its skin. */
	readonly name: string;
	readonly constraint?: ConstraintKind;
	readonly slot?: string;
	readonly skin?: string;
	readonly attachment?: string;
}

/** A part as its runtime read it, in terms that are the same for every version, and for JSON and binary files. */
export interface Part extends PartName {
	/** By the format's name for each. Other parts are given by name, never by index. */
	readonly settings: Settings;
	/** The numbers that say where it is. */
	readonly placement?: Settings;
	/** For an attachment that has vertices. */
	readonly vertices?: {
		readonly count: number;
		readonly uvs?: Float32Array;
		readonly weighted: boolean;
		/** Each bone's weight on each vertex. */
		readonly weights: ReadonlyMap<string, Float32Array>;
	};
}

export type Setting = string | number | boolean | readonly string[] | Float32Array;
export type Settings = Readonly<Record<string, Setting | undefined>>;

/** A timeline as its runtime plays it. */
export interface KeyedValues {
	/** As in a TimelineDescription. */
	readonly kind: string;
	readonly label: string;
	readonly owner: PartName;
	/** By what each one keys, so that "translate" has the same two as "translatex" and "translatey". */
	readonly channels: ReadonlyMap<string, readonly CurvePoint[]>;
}

/** A number runs straight from one point to the next, as the runtimes play even a Bézier. Any other value holds. */
export interface CurvePoint {
	readonly time: number;
	readonly value: Setting;
	/** The time of the key that it belongs to. It is the key itself when `isKey` is set. */
	readonly keyTime: number;
	readonly isKey?: boolean;
}

export function attachmentPart({ skin, slot, key }: AttachmentAddress): PartName {
	return { part: "attachment", name: key, slot, skin, attachment: key };
}

/** Equal for the same part of two rigs. */
export function idOf({ part, name, constraint, slot, skin }: PartName): string {
	return JSON.stringify(part === "attachment" ? [part, name, slot, skin] : [part, name, constraint]);
}
