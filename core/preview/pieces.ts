import { escapeSegment } from "../base/pointer";
import type { JsonNode } from "../json/json-node";
import type { Piece } from "../protocol/split-scene";

/** A value in an animation, cut so that an edit in it changes few of the pieces. It must be clean JSON. */
export function piecesOf(node: JsonNode, pointer: string): Piece[] {
	if (node.end - node.start > PIECE_LENGTH && node.length > 0) {
		if (node.kind === "array") return runsOf(node).map((json) => ({ pointer, json }));
		// Of a name that is written twice, a runtime takes the first's turn and the last's value.
		if (!node.hidesMembers) return node.members().flatMap((it) => piecesOf(it, `${pointer}/${escapeSegment(it.name)}`));
	}
	return [{ pointer, json: node.text }];
}

const PIECE_LENGTH = 16_000;

/** A key itself decides whether a run ends with it, so that a new key does not shift every later run. */
function runsOf(list: JsonNode): string[] {
	const runs: string[] = [];
	const keys = list.mapItems(measure);
	let [first, length]: [JsonNode | undefined, number] = [undefined, 0];
	for (const key of keys) {
		first ??= key.node;
		length += key.length;
		if (key.endsRun || length > 8 * PIECE_LENGTH || key === keys.at(-1)) {
			runs.push(`[${list.source.slice(first.start, key.node.end)}]`);
			[first, length] = [undefined, 0];
		}
	}
	return runs;
}

function measure(node: JsonNode): { readonly node: JsonNode; readonly length: number; readonly endsRun: boolean } {
	const length = node.end - node.start;
	const lot = Math.abs(Math.sin(node.numberOr("time", 1)) * 1e5) % 1;
	return { node, length, endsRun: lot * PIECE_LENGTH < length };
}
