import { ANIMATION } from "../../format/table/animation";
import type { SymbolKind } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import { attachmentsInSlot } from "../../rig/attachments";
import type { Declared } from "../../rig/declarations";
import { memoised } from "../../rig/memoised";
import { declarationsOf, type Rig } from "../../rig/rig";
import { findPlaces, type Search, searchFor } from "../find-places";
import { type Occurrence, occurrenceOf, type RigSymbol } from "./occurrence";

/**
 * Every place where a symbol's name is written, declarations included, in the order of the text. Weights, which refer
 * to bones by index, are not among them. Each animation is indexed when first asked, and again only once it is edited.
 */
export function occurrencesOf(rig: Rig, symbol: RigSymbol): Occurrence[] {
	const indexes = [setupIndex(rig.skins, rig), ...rig.animations.all.map((it) => animationIndex(it, rig))];
	return indexes
		.flatMap((index) => index.find(symbol))
		.filter(({ slot }) => slot === symbol.slot)
		.sort((a, b) => a.node.start - b.node.start);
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

/** The names in one part of a rig, gathered a kind at a time. */
class Index {
	private readonly byKind = new Map<SymbolKind, Map<string, Occurrence[]>>();

	constructor(
		private readonly rig: Rig,
		private readonly top: JsonNode,
	) {}

	find({ kind, name }: RigSymbol): readonly Occurrence[] {
		const byName = this.byKind.get(kind) ?? this.gather(kind);
		this.byKind.set(kind, byName);
		return byName.get(name) ?? [];
	}

	private gather(kind: SymbolKind): Map<string, Occurrence[]> {
		const { rig, top } = this;
		const { wants, enters } = searchForKind(kind);
		const isSetup = !top.parent;
		const search: Search = { wants, enters: (type) => !(isSetup && type === ANIMATION) && enters(type) };
		const byName = new Map<string, Occurrence[]>();
		for (const found of findPlaces(top, rig.version, search)) {
			const occurrence = occurrenceOf(rig, found.node, found);
			// The setup's index must outlive the animations' nodes, so each animation lists its own name.
			if (!occurrence || (isSetup && found.type === ANIMATION)) continue;
			const namesakes = byName.get(occurrence.name) ?? [];
			namesakes.push(occurrence);
			byName.set(occurrence.name, namesakes);
		}
		return byName;
	}
}

/** The skins are read anew whenever anything but an animation changes. */
const setupIndex = memoised((_skins: Rig["skins"], rig: Rig) => new Index(rig, rig.json.root));
const animationIndex = memoised(({ node }: Declared, rig: Rig) => new Index(rig, node));

const searches = new Map<SymbolKind, Search>();

function searchForKind(kind: SymbolKind): Search {
	const search = searches.get(kind) ?? searchFor((type) => type.kind === "name" && type.of === kind);
	searches.set(kind, search);
	return search;
}
