import type { SymbolKind } from "../../format/types";
import type { Span } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { findPlaces, searchFor } from "../find-places";
import { occurrenceOf, quotedSpanOf } from "./occurrence";

export interface NameToken extends Span {
	readonly kind: SymbolKind;
	readonly declares: boolean;
}

const MAX_TOKENS = 10_000;

/** The names in a stretch of the text, with their quotes, in order. */
export function nameTokens(rig: Rig, within: Span): NameToken[] {
	const tokens: NameToken[] = [];
	for (const found of findPlaces(rig.json.root, rig.version, NAMES, within)) {
		const occurrence = occurrenceOf(rig, found.node, found);
		const span = occurrence && quotedSpanOf(occurrence);
		if (!span || span.end < within.start) continue;
		if (tokens.push({ ...span, kind: occurrence.kind, declares: occurrence.declares }) === MAX_TOKENS) break;
	}
	return tokens;
}

const NAMES = searchFor((type) => type.kind === "name");
