import type { Field, ListType, ValueType } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { Side, Source, Three } from "../protocol/merge";
import type { FormatVersion } from "../protocol/version";
import type { Path } from "./places";

/** One place, with what each of the three rigs has there. */
export interface Spot {
	readonly path: Path;
	readonly nodes: Three<JsonNode | undefined>;
	/** Undefined where the format has no such place. A union only while the rigs have different variants. */
	readonly type: ValueType | undefined;
	readonly field?: Field | undefined;
	/** Set once it is known that all of it comes from one side. */
	readonly winner?: Side | undefined;
	/** Members that are merged already. */
	readonly merged?: Members | undefined;
}

/** The texts of some members of an object, by name. Undefined leaves one out. */
export type Members = ReadonlyMap<string, string | undefined>;

export function eachOf<From, To>(three: Three<From>, change: (value: From, source: Source) => To): Three<To> {
	return { base: change(three.base, "base"), ours: change(three.ours, "ours"), theirs: change(three.theirs, "theirs") };
}

export function spotInside(outer: Spot, id: string, nodes: Spot["nodes"], version: FormatVersion): Spot {
	const field = outer.type?.kind === "object" ? outer.type.fields[version].get(id) : undefined;
	const type =
		outer.type?.kind === "list" ? outer.type.item : outer.type?.kind === "map" ? outer.type.value : field?.type;
	return { path: [...outer.path, id], nodes, type: narrowed(type, nodes), field, winner: outer.winner };
}

export function memberSpot(outer: Spot, name: string, version: FormatVersion): Spot {
	return spotInside(
		outer,
		name,
		eachOf(outer.nodes, (node) => node?.member(name)),
		version,
	);
}

/** As if only these rigs had anything there. */
export function restrictedTo(spot: Spot, ...sources: readonly Source[]): Spot {
	const nodes = eachOf(spot.nodes, (node, source) => (sources.includes(source) ? node : undefined));
	return { ...spot, nodes, type: narrowed(spot.type, nodes) };
}

function narrowed(type: ValueType | undefined, nodes: Spot["nodes"]): ValueType | undefined {
	if (type?.kind !== "union") return type;
	const [variant = "", other] = new Set(
		Object.values(nodes).flatMap((node) => (node ? (type.variantOf(node) ?? "") : [])),
	);
	return (other === undefined && type.variants.get(variant)) || type;
}

/** Whether its members or items can be merged one by one. */
export function isDivisible({ type, nodes, path }: Spot): boolean {
	const isList = type?.kind === "list" && !isOneValue(type, path);
	const kind = isList ? "array" : type?.kind === "object" || type?.kind === "map" ? "object" : undefined;
	return kind !== undefined && Object.values(nodes).every((node) => !node || node.kind === kind);
}

/** A constraint's bones are one chain and a key's offsets one order, but a skin's lists of names are sets. */
function isOneValue({ item, timeline }: ListType, path: Path): boolean {
	return item.kind === "name" ? path[0] !== "skins" : !timeline && path.at(-1) === "offsets";
}

/** True for a container that only gathers things, so that leaving it out says the same as leaving it empty. */
export function isGroup({ type, path }: Spot): boolean {
	if (type?.kind === "object") return type.holds === "timelines" || path.length <= 1;
	return type?.kind === "map" || (type?.kind === "list" && !type.timeline);
}
