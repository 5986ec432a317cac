import { type Place, placeOf } from "../../format/place-of";
import type { SymbolKind } from "../../format/types";
import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import { attachmentScope } from "../../rig/attachment-scope";
import type { Rig } from "../../rig/rig";

/** Something with a name. An attachment is its key in a slot, whichever skins fill that key. */
export interface RigSymbol {
	readonly kind: SymbolKind;
	readonly name: string;
	/** Only for an attachment. */
	readonly slot?: string;
}

/** One place where a symbol's name is written. */
export interface Occurrence extends RigSymbol {
	readonly node: JsonNode;
	/** Whether the name is the node's value, or the node is a member with that name. */
	readonly part: "value" | "name";
	readonly declares: boolean;
	/** For an attachment that is looked up in one skin only. */
	readonly skin?: string;
}

/** The name that `position` is in or touches. */
export function occurrenceAt(rig: Rig, position: number): Occurrence | undefined {
	const node = rig.json.nodeAt(position);
	const place = placeOf(node, rig.version);
	const occurrence = place && occurrenceOf(rig, node, place);
	const span = occurrence && quotedSpanOf(occurrence);
	return span && span.start <= position && position <= span.end ? occurrence : undefined;
}

/** The name that a node holds or goes by, when the format has one in its place. */
export function occurrenceOf(rig: Rig, node: JsonNode, place: Place): Occurrence | undefined {
	const type = place.name ?? place.type;
	const part = place.name ? "name" : "value";
	const name = place.name ? node.name : node.string;
	if (type.kind !== "name" || name === undefined || (name === "" && type.empty !== undefined)) return undefined;
	const occurrence = { kind: type.of, name, node, part, declares: type.declares === true } as const;
	if (type.of !== "attachment") return occurrence;
	const scope = attachmentScope(rig, node, part);
	return scope && Object.assign(occurrence, scope);
}

export function quotedSpanOf({ node, part }: Pick<Occurrence, "node" | "part">): Span {
	const { start, end } = (part === "name" && node.nameSpan) || node;
	return { start, end };
}

/** Without its quotes, or as many of them as have been typed. */
export function nameSpanOf(occurrence: Pick<Occurrence, "node" | "part">): Span {
	const { start, end } = quotedSpanOf(occurrence);
	const text = occurrence.node.source.slice(start, end);
	return { start: start + (text.startsWith('"') ? 1 : 0), end: end - (text.length > 1 && text.endsWith('"') ? 1 : 0) };
}
