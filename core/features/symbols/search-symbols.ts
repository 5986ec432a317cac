import type { SymbolKind } from "../../format/types";
import type { Span } from "../../protocol/problem";
import { allAttachments } from "../../rig/attachments";
import type { Declared } from "../../rig/declarations";
import { nounOf, type Rig } from "../../rig/rig";
import { nameSpanOf } from "./occurrence";
import { namingOf } from "./symbol-index";

export interface ListedSymbol extends Span {
	readonly kind: SymbolKind;
	readonly name: string;
	/** For people: "bone", "attachment of goblin / head". */
	readonly detail: string;
}

/** The first `limit` declarations whose names pass a test. Attachments, which outnumber all the rest, come last. */
export function searchSymbols(rig: Rig, matches: (name: string) => boolean, limit: number): ListedSymbol[] {
	const found: ListedSymbol[] = [];
	const add = (kind: SymbolKind, { name, node }: Declared, detail = nounOf(kind)): void => {
		if (found.length >= limit || name === "" || !matches(name)) return;
		found.push({ kind, name, detail, ...nameSpanOf(namingOf(node)) });
	};
	for (const bone of rig.bones.all) add("bone", bone);
	for (const slot of rig.slots.all) add("slot", slot);
	for (const constraint of rig.constraints) add(constraint.kind, constraint);
	for (const event of rig.events.all) add("event", event);
	for (const skin of rig.skins.all) add("skin", skin);
	for (const animation of rig.animations.all) add("animation", animation);
	for (const { key, node, skin, slot } of allAttachments(rig)) {
		add("attachment", { name: key, node }, `attachment of ${skin.name} / ${slot}`);
	}
	return found;
}

/** Tells whether a name has the letters of `query` in order, whatever their case. The editor does the ranking. */
export function matcherFor(query: string): (name: string) => boolean {
	const letters = [...query.toLowerCase()];
	return (name) => {
		let matched = 0;
		for (const letter of name.toLowerCase()) if (letter === letters[matched]) matched++;
		return matched === letters.length;
	};
}
