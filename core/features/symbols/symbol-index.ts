import { clamped, lastAtOrBefore } from "../../base/numbers";
import type { SymbolKind } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { internalised } from "../../json/name-table";
import { attachmentsInSlot } from "../../rig/attachments";
import { declarationsOf, type Rig } from "../../rig/rig";
import { cachedSearch } from "../cached-search";
import { type Found, findPlaces, type Search, searchFor, setupSections } from "../find-places";
import { type Occurrence, occurrenceAt, occurrenceOf, quotedSpanOf, type RigSymbol } from "./occurrence";

/**
 * Every place where a symbol's name is written, declarations included, in the order of the text. Weights, which refer
 * to bones by index, are not among them. Each animation is indexed when first asked, and again only once it is edited.
 */
export function occurrencesOf(rig: Rig, symbol: RigSymbol): Occurrence[] {
	return occurrencesAt(rig, positionsOf(rig, symbol));
}

/** Only the `most` of them that are around one. */
export function occurrencesAround(rig: Rig, middle: Occurrence, most: number): Occurrence[] {
	const positions = positionsOf(rig, middle);
	const centred = lastAtOrBefore(positions, quotedSpanOf(middle).start) - Math.floor(most / 2);
	const first = clamped(centred, 0, positions.length - most);
	return occurrencesAt(rig, positions.slice(first, first + most));
}

/** Those of all symbols of a kind, in no order. They are searched for each time. */
export function occurrencesOfKind(rig: Rig, kind: SymbolKind): Occurrence[] {
	const parts = [...setupSections(rig), ...rig.animations.all.map(({ node }) => node)];
	return parts.flatMap((top) => occurrencesAmong(findPlaces(top, rig.version, searchOf(kind).search), rig));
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

function occurrencesAt(rig: Rig, positions: readonly number[]): Occurrence[] {
	return positions.flatMap((position) => occurrenceAt(rig, position) ?? []);
}

function positionsOf(rig: Rig, { kind, name, slot }: RigSymbol): number[] {
	const positions: number[] = [];
	for (const { top, names, slots, offsets } of searchOf(kind).index(rig)) {
		for (let at = names.indexOf(name); at >= 0; at = names.indexOf(name, at + 1)) {
			if (slots[at] === slot) positions.push(top.start + (offsets[at] ?? 0));
		}
	}
	return positions.sort((a, b) => a - b);
}

/** The names of one kind in a part of the rig. Their nodes would take as much memory as the whole file. */
interface NamesInPart {
	readonly top: JsonNode;
	readonly names: readonly string[];
	readonly slots: readonly (string | undefined)[];
	/** Of each name from the start of `top`, which edits elsewhere do not change. */
	readonly offsets: readonly number[];
}

interface KindSearch {
	readonly search: Search;
	readonly index: (rig: Rig) => Iterable<NamesInPart>;
}

/** One for each kind, since most kinds are named in only a small part of a rig. */
const searches = new Map<SymbolKind, KindSearch>();

function searchOf(kind: SymbolKind): KindSearch {
	const known = searches.get(kind);
	if (known) return known;
	const search = searchFor((type) => type.kind === "name" && type.of === kind);
	const made = { search, index: cachedSearch(search, gatherNames) };
	searches.set(kind, made);
	return made;
}

function gatherNames(places: Iterable<Found>, top: JsonNode, rig: Rig): NamesInPart {
	const occurrences = occurrencesAmong(places, rig);
	return {
		top,
		// A member's name is shared already, but each value is a string of its own.
		names: occurrences.map(({ name, part }) => (part === "name" ? name : internalised(name))),
		slots: occurrences.map(({ slot }) => slot),
		offsets: occurrences.map((occurrence) => quotedSpanOf(occurrence).start - top.start),
	};
}

function occurrencesAmong(places: Iterable<Found>, rig: Rig): Occurrence[] {
	return [...places].flatMap((found) => occurrenceOf(rig, found.node, found) ?? []);
}
