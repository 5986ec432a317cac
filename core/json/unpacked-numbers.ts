import { memoised } from "../base/memoised";
import { endOfNumber } from "./end-of-number";
import type { Placement } from "./placement";
import { skipSpaces } from "./read-characters";
import { Tape } from "./tape";
import { LARGE, NUMBER } from "./tape-layout";

/** A tape in which each number of a `NUMBERS` entry has an entry of its own, and so a place in the text. */
export function unpackedNumbers(placement: Placement, entry: number): Placement {
	const known = unpackedByEntry(placement);
	const held = known.get(entry)?.deref();
	if (held) return held;
	const unpacked = unpack(placement, entry);
	known.set(entry, new WeakRef(unpacked));
	return unpacked;
}

/** Such a tape takes several times its text, so it lives only as long as a node of it does. */
const unpackedByEntry = memoised((_: Placement) => new Map<number, WeakRef<Placement>>());

function unpack(placement: Placement, entry: number): Placement {
	const { text, names } = placement.tape;
	const length = placement.tape.numberCount(entry);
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
