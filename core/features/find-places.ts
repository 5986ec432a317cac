import { memoised } from "../base/memoised";
import { type Place, placeInside, placeOf } from "../format/place-of";
import type { ValueType } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { Span } from "../protocol/problem";
import type { FormatVersion } from "../protocol/version";
import type { Rig } from "../rig/rig";

export interface Found extends Place {
	readonly node: JsonNode;
}

/** Which values a search is for, and which parts of the format cannot hold any. */
export interface Search {
	wants(type: ValueType): boolean;
	enters(type: ValueType): boolean;
}

/** A search for values, and names of members, of some types. Make it once: it remembers where to look. */
export function searchFor(wants: (type: ValueType) => boolean): Search {
	const enters: Search["enters"] = memoised((type: ValueType) =>
		typesInside(type).some((inner) => wants(inner) || enters(inner)),
	);
	return { wants, enters };
}

/**
 * What a search finds in `top`, in the order of the text. It passes over all that cannot hold a match, which for most
 * searches is nearly the whole file: the keys and the number arrays.
 */
export function* findPlaces(top: JsonNode, version: FormatVersion, search: Search, within?: Span): Generator<Found> {
	const place = placeOf(top, version);
	const pending: Found[] = place ? [{ ...place, node: top }] : [];
	const matches = ({ type, name }: Place): boolean => search.wants(type) || (name !== undefined && search.wants(name));
	for (let found = pending.pop(); found; found = pending.pop()) {
		if (matches(found)) yield found;
		if (!search.enters(found.type)) continue;
		// A member that a later one hides counts too, or renaming the later one would bring it back to life.
		for (const node of found.node.children(true).reverse()) {
			if (within && (node.end < within.start || node.fullSpan.start > within.end)) continue;
			const inner = placeInside(found.type, node, version);
			if (!inner || !(matches(inner) || search.enters(inner.type))) continue;
			// Spreading the place would take most of the search's time.
			pending.push({ type: inner.type, field: inner.field, name: inner.name, node });
		}
	}
}

/** The members of the root that a search enters beside the animations. */
export function setupSections({ json }: Rig): JsonNode[] {
	return json.root.children(true).filter(({ name }) => name !== "animations");
}

function typesInside(type: ValueType): ValueType[] {
	switch (type.kind) {
		case "list":
			return [type.item];
		case "map":
			return [type.name, type.value];
		case "object":
			return type.allFields.map((field) => field.type);
		case "union":
			return [...type.variants.values()];
		default:
			return [];
	}
}
