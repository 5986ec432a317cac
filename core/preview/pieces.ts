import { memoised } from "../base/memoised";
import { escapeSegment } from "../base/pointer";
import type { JsonNode } from "../json/json-node";
import type { Piece } from "../protocol/split-scene";
import { ancestry } from "../rig/timelines";

/** A value in an animation, cut so that an edit in it changes few of the pieces. It must be clean JSON. */
export function piecesOf(node: JsonNode, pointer: string): Piece[] {
	if (needsPieces(node)) {
		if (node.kind === "array") return runsOf(node, pointer).map(({ piece }) => piece);
		// Of a name that is written twice, a runtime takes the first's turn and the last's value.
		if (!node.hidesMembers) return node.members().flatMap((it) => piecesOf(it, `${pointer}/${escapeSegment(it.name)}`));
	}
	return [{ pointer, json: node.text }];
}

/** A slice would keep all the text that it is from alive. */
export function detached(piece: Piece): Piece {
	return JSON.parse(JSON.stringify(piece));
}

export const pointerInAnimation = memoised((node: JsonNode) => node.pointer.slice(ancestry(node)[1]?.pointer.length));

export function needsPieces(node: JsonNode): boolean {
	return node.end - node.start > PIECE_LENGTH && node.length > 0;
}

const PIECE_LENGTH = 16_000;

/** Some neighbours in a list of keys. */
export interface KeyRun {
	readonly keys: readonly { readonly node: JsonNode }[];
	readonly piece: Piece;
}

/** A key itself decides whether a run ends with it, so that a new key does not shift every later run. */
export function runsOf(list: JsonNode, pointer: string): KeyRun[] {
	const runs: KeyRun[] = [];
	const keys = list.mapItems(measure);
	let [first, length] = [0, 0];
	for (const [index, key] of keys.entries()) {
		length += key.length;
		if (key.endsRun || length > 8 * PIECE_LENGTH || index === keys.length - 1) {
			runs.push(runOf(keys.slice(first, index + 1), key, pointer));
			[first, length] = [index + 1, 0];
		}
	}
	return runs;
}

/** It is the same object for as long as its keys are, so that the text of an unchanged run is never copied or compared. */
function runOf(keys: readonly MeasuredKey[], last: MeasuredKey, pointer: string): KeyRun {
	const known = last.ended;
	if (known?.keys.length === keys.length && known.keys.every((key, at) => key === keys[at])) return known;
	last.ended = { keys, piece: pieceOfKeys(pointer, keys) };
	return last.ended;
}

export function pieceOfKeys(pointer: string, keys: KeyRun["keys"]): Piece {
	const [first, last] = [keys[0]?.node, keys.at(-1)?.node];
	return sliceInBrackets(pointer, first && last ? first.source.slice(first.start, last.end) : "");
}

/** A slice shares its characters with the file. With brackets around it, it would be a copy of them once it was sent. */
function sliceInBrackets(pointer: string, keys: string): Piece {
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
	ended?: KeyRun;
}

function measure(node: JsonNode): MeasuredKey {
	const length = node.end - node.start;
	const lot = Math.abs(Math.sin(node.numberOr("time", 1)) * 1e5) % 1;
	return { node, length, endsRun: lot * PIECE_LENGTH < length };
}
