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
	const keys = list.items();
	let from: number | undefined;
	for (const key of keys) {
		const { start, end } = key;
		from ??= start;
		const lot = Math.abs(Math.sin(key.numberOr("time", 1)) * 1e5) % 1;
		if (lot * PIECE_LENGTH < end - start || end - from > 8 * PIECE_LENGTH || key === keys.at(-1)) {
			runs.push(`[${list.source.slice(from, end)}]`);
			from = undefined;
		}
	}
	return runs;
}
