import { memoised } from "../base/memoised";
import { lastAtOrBefore } from "../base/numbers";
import type { SourceText } from "../text/source-text";
import type { Placement } from "./placement";
import { ARRAY } from "./tape-layout";

/** In entries. */
const LONG_ARRAY = 1_000;

/** The object whose lists had the latest edit, such as a bone's timelines. The next edit is likely to be there too. */
export interface Focus {
	readonly pointer: string;
	readonly keptByArray: (placement: Placement) => (purpose: object) => Map<number, KeptItems>;
}

const focusIn = new WeakMap<SourceText, Focus>();

/** Lets go of the items that were kept elsewhere, which take several times their text. */
export function moveFocus(source: SourceText, pointer: string): void {
	if (focusIn.get(source)?.pointer === pointer) return;
	const keptByArray = memoised((_: Placement) => memoised((_purpose: object) => new Map<number, KeptItems>()));
	focusIn.set(source, { pointer, keptByArray });
}

/** Nothing unless it is a long array, and its owner has the focus. */
export function focusOn({ tape, source }: Placement, array: number, owner?: Pick<Focus, "pointer">): Focus | undefined {
	const isLong = tape.after(array) - array > LONG_ARRAY && tape.kind(array) === ARRAY;
	const focus = isLong ? focusIn.get(source) : undefined;
	return focus && focus.pointer === owner?.pointer ? focus : undefined;
}

/** What `read` makes of each item of such an array. Only the items edited since the last call for that `purpose` are read. */
export function keptItems<Result>(
	{ keptByArray }: Focus,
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
		const scan = placement.replacement(entry)?.placement;
		// An item that was scanned whole, and has had no edit inside that scan, is as it was then.
		const isKnown = scan && scan === known.scans.get(index) && scan.replacedEntries().length === 0;
		if (!isKnown) known.results[index] = read(entry, index);
		known.scans.set(index, scan);
	}
	return known.results.slice() as Result[];
}

interface KeptItems {
	readonly entries: ArrayLike<number>;
	readonly results: unknown[];
	/** By index: the scans of the edited items that the results are of. */
	readonly scans: Map<number, Placement | undefined>;
}

function readAll({ tape }: Placement, array: number, read: (entry: number, index: number) => unknown): KeptItems {
	const entries = tape.childEntries(array);
	return { entries, results: Array.from(entries, read), scans: new Map() };
}

function editedIn(placement: Placement, array: number): number[] {
	const end = placement.tape.after(array);
	return placement.replacedEntries().filter((entry) => entry > array && entry < end);
}
