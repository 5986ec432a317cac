import { lastAtOrBefore, lastWhere } from "../base/numbers";
import type { Span } from "../protocol/problem";
import type { PlacedEntry } from "./placement";
import { type Scan, scanSection } from "./scanner";
import type { Shifts } from "./shifts";
import type { Tape } from "./tape";
import { ARRAY, REPLACED } from "./tape-layout";

/**
 * A container that was scanned again after an edit between its children, or in one's name. A stub stood in for each value
 * that no such edit has touched, so those keep their entries in the older scan, and their nodes.
 */
export class Listing {
	private constructor(
		readonly scan: Scan,
		readonly depth: number,
		private readonly container: PlacedEntry,
		/** In the older scan. */
		readonly kept: readonly number[],
		/** In this one, in the same order. */
		readonly stubs: readonly number[],
	) {}

	/** Nothing when it would save little, or when a value might not read the same as its stub does. */
	static of(container: PlacedEntry, depth: number, kept: readonly number[]): Listing | undefined {
		const written = withStubs(container, kept);
		const scan = written && scanSection(written.text, depth);
		if (!scan || scan.guessed) return undefined;
		const { tape } = scan;
		const stubs = Array.from(tape.childEntries(0)).filter((child) => written.stubStarts.has(tape.start(child)));
		const hasOwnName = (stub: number, index: number): boolean =>
			!tape.hasName(stub) || tape.name(stub) === container.placement.tape.name(kept[index] ?? 0);
		if (stubs.length < kept.length || !stubs.every(hasOwnName)) return undefined;
		for (const stub of stubs) tape.mark(stub, REPLACED);
		return new Listing(scan, depth, container, kept, stubs);
	}

	/** It counts from the last stub before the position, since edits may have changed the lengths of their values. */
	toDocument(position: number, shifts: Shifts): number {
		const [{ placement, entry }, { tape }] = [this.container, this.scan];
		const index = lastWhere(this.stubs.length, (at) => tape.end(this.stubs[at] ?? 0) <= position);
		const [stub, value] = [this.stubs[index], this.kept[index]];
		return stub === undefined || value === undefined
			? placement.toDocument(placement.tape.start(entry)) + shifts.distance(0, position)
			: placement.toDocument(placement.tape.end(value)) + shifts.distance(tape.end(stub), position);
	}

	/** What a stub stands for. The root is marked only once a later listing has taken this one's place. */
	original(entry: number): PlacedEntry {
		const value = this.kept[lastAtOrBefore(this.stubs, entry)];
		return value === undefined ? this.container : { placement: this.container.placement, entry: value };
	}

	/** Whether a position of the older scan is inside a value that was kept. */
	keeps(position: number): boolean {
		const { tape } = this.container.placement;
		const value = this.kept[lastWhere(this.kept.length, (at) => tape.start(this.kept[at] ?? 0) < position)];
		return value !== undefined && position < tape.end(value);
	}
}

/** The children that a stub may stand for. */
export function containersIn(tape: Tape, container: number): number[] {
	const isItem = tape.kind(container) === ARRAY;
	return Array.from(tape.childEntries(container)).filter(
		(it) => tape.kind(it) <= ARRAY && (isItem || tape.hasName(it)),
	);
}

/** Those of some children that an edit leaves alone, names and all, and the gap between them that it is in. */
export function splitBy(
	edit: Span,
	{ placement, entry }: PlacedEntry,
	children: readonly number[],
): { readonly kept: readonly number[]; readonly gap: Span } {
	const { tape } = placement;
	const before = lastWhere(children.length, (at) => placement.toDocument(tape.end(children[at] ?? 0)) <= edit.start);
	const after =
		lastWhere(children.length, (at) => placement.toDocument(tape.fullStart(children[at] ?? 0)) < edit.end) + 1;
	const [previous, next] = [children[before], children[after]];
	return {
		kept: children.toSpliced(before + 1, after - before - 1),
		gap: {
			start: previous === undefined ? tape.start(entry) : tape.end(previous),
			end: next === undefined ? tape.end(entry) : tape.fullStart(next),
		},
	};
}

function withStubs(
	{ placement, entry }: PlacedEntry,
	kept: readonly number[],
): { readonly text: string; readonly stubStarts: ReadonlySet<number> } | undefined {
	const { tape, source } = placement;
	const [start, end] = [placement.toDocument(tape.start(entry)), placement.toDocument(tape.end(entry))];
	const stubStarts = new Set<number>();
	let [text, copied] = ["", start];
	for (const value of kept) {
		text += source.slice(copied, placement.toDocument(tape.start(value)));
		stubStarts.add(text.length);
		text += "{}";
		copied = placement.toDocument(tape.end(value));
	}
	text += source.slice(copied, end);
	return text.length <= (end - start) * LARGEST_SHARE ? { text, stubStarts } : undefined;
}

/** Of the container. Each edit between the children scans all of a listing again. */
const LARGEST_SHARE = 0.5;
