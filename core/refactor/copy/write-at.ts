import { groupBy } from "../../base/group-by";
import { replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import { type JsonValue, plainValue } from "../../json/plain-value";
import { printInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import { patchMembers } from "../patch-json";

/** A value, and the names that lead to its place. */
export interface Placed {
	readonly path: readonly string[];
	/** Worked out on need, since the keys of a huge animation would not all fit in memory twice. */
	readonly value: () => JsonValue;
	/** How to write it where there is a value already. Without this, it replaces that one. */
	readonly over?: (existing: JsonNode) => TextEdit[];
}

/** Puts values at their paths below an object, and makes the objects that are missing on the way. */
export function writeAt(object: JsonNode, placed: readonly Placed[], depth = 0): TextEdit[] {
	const added: [string, JsonValue][] = [];
	const edits = [...groupBy(placed, ({ path }) => path[depth])].flatMap(([name, inside]) => {
		const [member, leaf] = [object.member(name), leafOf(inside, depth + 1)];
		if (member && leaf) return leaf.over?.(member) ?? replaced(member, leaf.value());
		if (member?.kind === "object") return writeAt(member, inside, depth + 1);
		added.push([name, nested(inside, depth + 1)]);
		return [];
	});
	return added.length > 0 ? [...edits, ...patchMembers(object, Object.fromEntries(added))] : edits;
}

/** The one value that holds them all at their paths. */
export function nested(placed: readonly Placed[], depth = 0): JsonValue {
	const leaf = leafOf(placed, depth);
	if (leaf) return leaf.value();
	const members = groupBy(placed, ({ path }) => path[depth]);
	return Object.fromEntries(Array.from(members, ([name, inside]) => [name, nested(inside, depth + 1)]));
}

export function replaced(node: JsonNode, value: JsonValue): TextEdit[] {
	const isSame = JSON.stringify(plainValue(node)) === JSON.stringify(value);
	return isSame ? [] : [replaceValue(node, printInside(node.parent ?? node, value))];
}

function leafOf(placed: readonly Placed[], depth: number): Placed | undefined {
	return placed.find(({ path }) => path.length === depth);
}
