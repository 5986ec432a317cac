import { escapeSegment } from "../base/pointer";
import type { JsonNode } from "../json/json-node";
import type { Piece } from "../protocol/split-scene";

/** A value in an animation, cut so that an edit in it changes few of the pieces. It must be clean JSON. */
export function piecesOf(node: JsonNode, pointer: string): Piece[] {
	if (node.end - node.start > PIECE_LENGTH && node.length > 0) {
		if (node.kind === "array") return runsOf(node, pointer);
		// Of a name that is written twice, a runtime takes the first's turn and the last's value.
		if (!node.hidesMembers) return node.members().flatMap((it) => piecesOf(it, `${pointer}/${escapeSegment(it.name)}`));
	}
	return [{ pointer, json: node.text }];
}

const PIECE_LENGTH = 16_000;

/** A key itself decides whether a run ends with it, so that a new key does not shift every later run. */
function runsOf(list: JsonNode, pointer: string): Piece[] {
	const runs: Piece[] = [];
	const keys = list.mapItems(measure);
	let [first, length] = [0, 0];
	for (const [index, key] of keys.entries()) {
		length += key.length;
		if (key.endsRun || length > 8 * PIECE_LENGTH || index === keys.length - 1) {
			runs.push(pieceOf(keys.slice(first, index + 1), key, pointer));
			[first, length] = [index + 1, 0];
		}
	}
	return runs;
}

/** It is the same object for as long as its keys are, so that the text of an unchanged run is never copied or compared. */
function pieceOf(keys: readonly MeasuredKey[], last: MeasuredKey, pointer: string): Piece {
	const known = last.ended;
	if (known?.keys.length === keys.length && known.keys.every((key, at) => key === keys[at])) return known.piece;
	const piece = runOf(pointer, last.node.source.slice((keys[0] ?? last).node.start, last.node.end));
	last.ended = { keys, piece };
	return piece;
}

/** A slice shares its characters with the file. With brackets around it, it would be a copy of them once it was sent. */
function runOf(pointer: string, keys: string): Piece {
	return {
		pointer,
		get json(): string {
			return `[${keys}]`;
		},
	};
}

interface MeasuredKey {
	readonly node: JsonNode;
	readonly length: number;
	readonly endsRun: boolean;
	/** The run that it last ended. */
	ended?: { readonly keys: readonly MeasuredKey[]; readonly piece: Piece };
}

function measure(node: JsonNode): MeasuredKey {
	const length = node.end - node.start;
	const lot = Math.abs(Math.sin(node.numberOr("time", 1)) * 1e5) % 1;
	return { node, length, endsRun: lot * PIECE_LENGTH < length };
}
