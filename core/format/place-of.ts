import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import { fieldMeantBy } from "./fields";
import { SKELETON } from "./table/skeleton";
import type { Field, NameType, ValueType } from "./types";

/** What the format expects where a node is. */
export interface Place {
	/** For a union, the variant that the node is. */
	readonly type: ValueType;
	/** Present for a member of an object with fixed fields. */
	readonly field?: Field;
	/** Present for a member whose name the author chose. */
	readonly name?: NameType;
}

/** Nothing for a node that the format has no place for. A field under another version's name counts as this one's. */
export function placeOf(node: JsonNode, version: FormatVersion): Place | undefined {
	if (!node.parent) return { type: SKELETON };
	const outer = placeOf(node.parent, version);
	return outer && placeInside(outer.type, node, version);
}

export function placeInside(outer: ValueType, node: JsonNode, version: FormatVersion): Place | undefined {
	if (typeof node.key === "number") return outer.kind === "list" ? { type: narrowed(outer.item, node) } : undefined;
	if (outer.kind === "map") return { type: narrowed(outer.value, node), name: outer.name };
	const field = outer.kind === "object" ? fieldMeantBy(outer, node.key, version) : undefined;
	return field && { type: field.type, field };
}

function narrowed(type: ValueType, node: JsonNode): ValueType {
	return (type.kind === "union" ? type.variants.get(type.variantOf(node) ?? "") : undefined) ?? type;
}
