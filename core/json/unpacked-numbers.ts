import { memoised } from "../base/memoised";
import type { Span } from "../protocol/problem";
import { endOfNumber } from "./end-of-number";
import type { Placement } from "./placement";
import { skipSpaces } from "./read-characters";
import { Tape } from "./tape";
import { LARGE, NUMBER } from "./tape-layout";

/** A tape in which each number of a `NUMBERS` entry has an entry of its own, and so a place in the text. */
export function unpackedNumbers(placement: Placement, entry: number): Placement {
	const known = unpackedByEntry(placement);
	const unpacked = known.get(entry) ?? unpack(placement, entry, placement.tape.numberCount(entry));
	known.set(entry, unpacked);
	return unpacked;
}

/** From one number of such an entry to another. It keeps no tape, which would take several times their text. */
export function spanOfNumbers(placement: Placement, entry: number, first: number, last: number): Span {
	const { tape } = unpack(placement, entry, last + 1);
	return { start: placement.toDocument(tape.start(first)), end: placement.toDocument(tape.end(last)) };
}

const unpackedByEntry = memoised((_: Placement) => new Map<number, Placement>());

function unpack(placement: Placement, entry: number, length: number): Placement {
	const { text, names } = placement.tape;
	const tape = new Tape(text, names, length);
	for (let at = placement.tape.start(entry); tape.length < length; at = skipSpaces(text, at)) {
		const start = skipSpaces(text, at + 1);
		at = endOfNumber(text, start);
		tape.push(NUMBER | LARGE, start, at);
	}
	return {
		tape,
		source: placement.source,
		toDocument: (position) => placement.toDocument(position),
		replacement: () => undefined,
		replacedEntries: () => [],
	};
}
