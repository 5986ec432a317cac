import { memoised } from "../base/memoised";
import { lastAtOrBefore } from "../base/numbers";
import type { Placement } from "./placement";
import { ARRAY } from "./tape-layout";

/** In entries. */
const LONG_ARRAY = 1_000;

export function isLongArray({ tape }: Placement, entry: number): boolean {
	return tape.after(entry) - entry > LONG_ARRAY && tape.kind(entry) === ARRAY;
}

/** The entries inside a container that have been scanned again. The next edit is likely to be near them. */
export function editedIn(placement: Placement, container: number): number[] {
	const end = placement.tape.after(container);
	return placement.replacedEntries().filter((entry) => entry > container && entry < end);
}

/** What `read` makes of each item of an array. Only the items edited since the last call for that `purpose` are read. */
export function keptItems<Result>(
	placement: Placement,
	array: number,
	purpose: object,
	read: (entry: number, index: number) => Result,
): Result[] {
	const kept = keptByArray(placement)(purpose);
	const known = kept.get(array) ?? readAll(placement, array, read);
	kept.set(array, known);
	for (const edited of editedIn(placement, array)) {
		const index = lastAtOrBefore(known.entries, edited);
		const entry = known.entries[index] ?? edited;
		const scan = placement.replacement(entry);
		// An item that was scanned whole, and has had no edit inside that scan, is as it was then.
		const isKnown = scan && scan === known.scans.get(index) && scan.replacedEntries().length === 0;
		if (!isKnown) known.results[index] = read(entry, index);
		known.scans.set(index, scan);
	}
	return known.results.slice() as Result[];
}

interface KeptItems {
	readonly entries: readonly number[];
	readonly results: unknown[];
	/** By index: the scans of the edited items that the results are of. */
	readonly scans: Map<number, Placement | undefined>;
}

const keptByArray = memoised((_: Placement) => memoised((_purpose: object) => new Map<number, KeptItems>()));

function readAll({ tape }: Placement, array: number, read: (entry: number, index: number) => unknown): KeptItems {
	const entries = tape.childEntries(array);
	return { entries, results: entries.map(read), scans: new Map() };
}
