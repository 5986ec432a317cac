import { reveal, spanOfVertexInKey } from "../preview/reveal";
import type { Span } from "../protocol/problem";
import { addressOf } from "../rig/attachments";
import { geometryOwner } from "../rig/links";
import { attachmentAround, type VertexNumber, vertexNumberAt } from "../rig/packed-number";
import { imageOf } from "../rig/regions";
import type { Rig } from "../rig/rig";
import { deformKeysOf, movesOfVertex } from "./deforms/deform-keys";
import { nameSpanOf, type Occurrence, occurrenceAt } from "./symbols/occurrence";
import { declarationsOfSymbol, occurrencesAround, occurrencesOf } from "./symbols/symbol-index";

export interface Reference extends Span {
	readonly declares: boolean;
}

/** Where the name at `position` is declared. From a packed number, its vertex, or the bone that it is the index of. */
export function findDefinitions(rig: Rig, position: number): Span[] {
	const symbol = occurrenceAt(rig, position);
	if (symbol) {
		const declarations = declarationsOfSymbol(rig, symbol);
		return declarations.filter(({ skin }) => symbol.skin === undefined || skin === symbol.skin).map(nameSpanOf);
	}
	const number = vertexNumberAt(rig, rig.json.nodeAt(position));
	if (number?.role !== "bone index") return number ? setupSpansOf(rig, number) : [];
	const bone = rig.bones.all[number.bone ?? -1];
	return bone ? declarationsOfSymbol(rig, { kind: "bone", name: bone.name }).map(nameSpanOf) : [];
}

/** The atlas region that the text at `position` names: an attachment's `path`, or the name or key that serves as one. */
export function regionNamedAt(rig: Rig, position: number): string | undefined {
	const node = rig.json.nodeAt(position);
	const attachment = attachmentAround(rig, node);
	const image = attachment && imageOf(attachment);
	const isOnIt = image?.node.is(node) && (node.kind === "string" || position <= (node.nameSpan?.end ?? -1));
	return isOnIt ? image?.regions[0] : undefined;
}

/** Every use of the name at `position`. From a packed number, its vertex's numbers in each key that moves it. */
export function findReferences(rig: Rig, position: number): Reference[] {
	const number = vertexNumberAt(rig, rig.json.nodeAt(position));
	if (!number) {
		const symbol = occurrenceAt(rig, position);
		return symbol ? occurrencesOf(rig, symbol).map(referenceAt) : [];
	}
	const { attachment, vertex } = number;
	const inKeys = movesOfVertex(deformKeysOf(rig, attachment).keys, vertex).map(({ by }) =>
		spanOfVertexInKey(by.key.node, by.shape.layout, vertex),
	);
	return [
		...setupSpansOf(rig, number).map((span) => ({ ...span, declares: true })),
		...inKeys.map((span) => ({ ...span, declares: false })),
	];
}

/** The uses of the name at `position` that are around it. */
export function findHighlights(rig: Rig, position: number): Reference[] {
	const symbol = occurrenceAt(rig, position);
	return symbol ? occurrencesAround(rig, symbol, MOST_HIGHLIGHTS).map(referenceAt) : [];
}

/** An editor asks whenever the cursor enters a name, and draws them all. */
const MOST_HIGHLIGHTS = 5_000;

function referenceAt(occurrence: Occurrence): Reference {
	return { ...nameSpanOf(occurrence), declares: occurrence.declares };
}

function setupSpansOf(rig: Rig, { attachment, vertex }: VertexNumber): Span[] {
	const owner = geometryOwner(rig, attachment);
	const span = owner && Number.isInteger(vertex) && reveal(rig, { attachment: addressOf(owner), vertex });
	return span ? [span] : [];
}
