import { groupBy } from "../../base/group-by";
import { memberText } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import { printerInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { setChildren } from "../patch-json";

/** A value for the member at the end of a path of names. Undefined removes it. */
export interface Put {
	readonly path: readonly string[];
	readonly value: JsonValue | undefined;
}

/**
 * Changes members at any depth of an object. The objects on the way are made where they are missing, and removed where
 * they are left empty. Of two values for one path, the later counts.
 */
export function putAll(object: JsonNode, puts: readonly Put[]): TextEdit[] {
	return puts.length === 0 ? [] : changesIn(object, puts).edits;
}

/** Each path starts with the name of an animation, which stays even if it is left empty. */
export function putInAnimations({ animations }: Rig, puts: readonly Put[]): TextEdit[] {
	return byFirstName(puts).flatMap(([name, own]) => {
		const animation = animations.get(name);
		return animation ? putAll(animation.node, own) : [];
	});
}

/** For `putInAnimations`. */
export function removalOf({ node }: { readonly node: JsonNode }): Put {
	return { path: node.path.slice(1).map(String), value: undefined };
}

function changesIn(object: JsonNode, puts: readonly Put[]): { edits: TextEdit[]; isEmpty: boolean } {
	const children = new Map<string, JsonNode | string>(object.members().map((member) => [member.name, member]));
	const inside: TextEdit[][] = [];
	const print = printerInside(object);
	for (const [name, own] of byFirstName(puts)) {
		const member = children.get(name);
		if (typeof member === "object" && member.kind === "object" && own.every(({ path }) => path.length > 0)) {
			const { edits, isEmpty } = changesIn(member, own);
			if (isEmpty) children.delete(name);
			else inside.push(edits);
			continue;
		}
		const value = valueFor(own);
		if (value === undefined) children.delete(name);
		else children.set(name, memberText(object, name, print(value)));
	}
	return { edits: [...inside.flat(), ...setChildren(object, [...children.values()])], isEmpty: children.size === 0 };
}

function valueFor(puts: readonly Put[]): JsonValue | undefined {
	const whole = puts.findLast(({ path }) => path.length === 0);
	if (whole) return whole.value;
	const members = byFirstName(puts).flatMap(([name, own]) => {
		const value = valueFor(own);
		return value === undefined ? [] : [[name, value] as const];
	});
	return members.length > 0 ? Object.fromEntries(members) : undefined;
}

function byFirstName(puts: readonly Put[]): [string, Put[]][] {
	return Array.from(
		groupBy(puts, ({ path }) => path[0]),
		([name, own]) => [name, own.map(({ path, value }) => ({ path: path.slice(1), value }))],
	);
}
