export const SIDES = ["ours", "theirs"] as const;

export type Side = (typeof SIDES)[number];

/** The three inputs of a merge. */
export const SOURCES = ["base", ...SIDES] as const;

export type Source = (typeof SOURCES)[number];

export type Three<Value> = Readonly<Record<Source, Value>>;

/** What messages call inputs that have no names. */
export const MERGE_LABELS: Three<string> = { base: "The base", ours: "Our rig", theirs: "Their rig" };

export function otherSide(side: Side): Side {
	return side === "ours" ? "theirs" : "ours";
}

/** Which side to take at conflicts. */
export interface Settlement {
	/** By a conflict's place or pointer, or by one above it. The longest that applies counts. */
	readonly settle?: Readonly<Record<string, Side>> | undefined;
	/** For every other conflict. */
	readonly prefer?: Side | undefined;
}

/** A rig's JSON, or the bytes of its file. */
export type RigContent = { readonly text: string } | { readonly base64: string };

export interface Merged {
	/** A rig that loads. It has our side at each open conflict. */
	readonly text: string;
	readonly conflicts: readonly Conflict[];
	readonly settled: readonly (Conflict & { readonly side: Side })[];
	/** What was estimated or converted on the way. */
	readonly sideEffects: readonly string[];
}

export interface Conflict {
	/** Into the merged text. For an item that the text lacks, the pointer of its list. */
	readonly pointer: string;
	/** A pointer in which an item goes by its name and a key by `@` and its time, so that no settlement changes it. */
	readonly place: string;
	readonly message: string;
	/** What each input has there. Absent where it has nothing. */
	readonly base?: unknown;
	readonly ours?: unknown;
	readonly theirs?: unknown;
}

/** What one input has at a conflict, for people. */
export function showValue(value: unknown, longest: number): string {
	const json = value === undefined ? "(nothing)" : JSON.stringify(value);
	return json.length > longest ? `${json.slice(0, longest)}…` : json;
}
