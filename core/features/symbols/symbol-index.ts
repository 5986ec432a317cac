import { groupBy } from "../../base/group-by";
import type { SymbolKind, ValueType } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { attachmentsInSlot } from "../../rig/attachments";
import { declarationsOf, type Rig } from "../../rig/rig";
import { cachedSearch } from "../cached-search";
import { type Found, searchFor } from "../find-places";
import { type Occurrence, occurrenceOf, type RigSymbol } from "./occurrence";

/**
 * Every place where a symbol's name is written, declarations included, in the order of the text. Weights, which refer
 * to bones by index, are not among them. Each animation is indexed when first asked, and again only once it is edited.
 */
export function occurrencesOf(rig: Rig, symbol: RigSymbol): Occurrence[] {
	return indexOf(rig, symbol.kind)
		.flatMap((byName) => byName.get(symbol.name) ?? [])
		.filter(({ slot }) => slot === symbol.slot)
		.sort((a, b) => a.node.start - b.node.start);
}

/** The same for all symbols of a kind, in no order. */
export function occurrencesOfKind(rig: Rig, kind: SymbolKind): Occurrence[] {
	return indexOf(rig, kind).flatMap((byName) => [...byName.values()].flat());
}

/** Where a symbol is declared: once, but for an attachment, which is declared by each skin that fills its key. */
export function declarationsOfSymbol(rig: Rig, { kind, name, slot }: RigSymbol): Occurrence[] {
	const declared = { kind, name, declares: true };
	if (kind === "attachment") {
		const fillers = attachmentsInSlot(rig, slot ?? "").get(name) ?? [];
		return fillers.map(({ node, skin }) => ({ ...declared, slot, skin: skin.name, node, part: "name" }));
	}
	const node = declarationsOf(rig, kind).get(name)?.node;
	return node ? [{ ...declared, ...namingOf(node) }] : [];
}

/** Where a declaration has its name: events and animations are members, and the rest have a `name` field. */
export function namingOf(declaration: JsonNode): Pick<Occurrence, "node" | "part"> {
	if (typeof declaration.key === "string") return { node: declaration, part: "name" };
	return { node: declaration.member("name") ?? declaration, part: "value" };
}

type ByName = ReadonlyMap<string, readonly Occurrence[]>;

/** One for each kind, since most kinds are named in only a small part of a rig. */
const indexes = new Map<SymbolKind, (rig: Rig) => Iterable<ByName>>();

function indexOf(rig: Rig, kind: SymbolKind): ByName[] {
	const isOfKind = (type: ValueType): boolean => type.kind === "name" && type.of === kind;
	const index = indexes.get(kind) ?? cachedSearch(searchFor(isOfKind), gatherByName);
	indexes.set(kind, index);
	return [...index(rig)];
}

function gatherByName(places: Iterable<Found>, rig: Rig): ByName {
	const occurrences = [...places].flatMap((found) => occurrenceOf(rig, found.node, found) ?? []);
	return groupBy(occurrences, ({ name }) => name);
}
