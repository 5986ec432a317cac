import type { Span, TextEdit } from "../protocol/problem";
import type { SourceText } from "../text/source-text";
import type { Placement } from "./placement";
import { type Scan, scanSection } from "./scanner";
import type { Tape } from "./tape";
import { ARRAY, REPLACED } from "./tape-layout";

/** In a section longer than this, the containers inside it are sections too. */
export const LARGE_SECTION = 100_000;
/** The same for one that has been edited, where the next keystroke is likely to be. */
export const LARGE_EDITED_SECTION = 8_000;

/**
 * A scan that stays as it is through edits. An edited section gets a scan of its own, and the positions around it are
 * shifted when they are read.
 */
export class PlacedScan implements Placement {
	readonly tape: Tape;
	/** By the entry that each replaces. */
	private readonly sections = new Map<number, Section>();

	constructor(
		readonly scan: Scan,
		readonly source: SourceText,
		/** For a section: how many containers are around it, and where it now starts. */
		private readonly place?: { readonly depth: number; start(): number },
	) {
		this.tape = scan.tape;
	}

	toDocument(position: number): number {
		return (this.place?.start() ?? 0) + this.shifted(position);
	}

	replacement(entry: number): Placement | undefined {
		return this.sections.get(entry)?.placed;
	}

	replacedEntries(): number[] {
		return [...this.sections.keys()];
	}

	/** Scans the section around an edit that the source has just had. Nothing when no section holds it. */
	takeEdit(edit: TextEdit): { readonly start: number; readonly depth: number } | undefined {
		const around = this.sectionAround(edit);
		if (!around) return undefined;
		const { entry, depth } = around;
		const { tape, source } = this;
		const original = { start: tape.start(entry), end: tape.end(entry) };
		const [start, end] = [this.toDocument(original.start), this.toDocument(original.end)];
		const growth = edit.text.length - (edit.end - edit.start);
		const known = this.sections.get(entry);
		const isDivided = depth < SECTION_DEPTH || end - start > LARGE_EDITED_SECTION;
		const inner = known && isDivided && known.placed.takeEdit(edit);
		if (inner) {
			known.growth += growth;
			return inner;
		}
		const scan = (known || this.sections.size < MOST_SECTIONS) && scanSection(source.slice(start, end + growth), depth);
		if (!scan) return undefined;
		for (const other of this.sections.keys())
			if (other > entry && other < tape.after(entry)) this.sections.delete(other);
		tape.mark(entry, REPLACED);
		this.sections.set(entry, {
			original,
			growth: scan.tape.text.length - (original.end - original.start),
			placed: new PlacedScan(scan, source, { depth, start: () => this.toDocument(original.start) }),
		});
		return { start, depth };
	}

	/** Gathers something that each scan lists, leaving out what was found in sections since replaced. */
	collect<T>(
		listOf: (scan: Scan) => readonly T[],
		positionOf: (item: T) => number,
		moved: (item: T, place: Placement["toDocument"]) => T,
	): T[] {
		const sections = [...this.sections.values()];
		const isCurrent = (position: number): boolean =>
			sections.every(({ original }) => position <= original.start || position >= original.end);
		return [
			...listOf(this.scan)
				.filter((item) => isCurrent(positionOf(item)))
				.map((item) => moved(item, (position) => this.toDocument(position))),
			...sections.flatMap(({ placed }) => placed.collect(listOf, positionOf, moved)),
		];
	}

	private shifted(position: number): number {
		let shifted = position;
		if (this.sections.size === 0) return shifted;
		for (const { original, growth } of this.sections.values()) if (original.end <= position) shifted += growth;
		return shifted;
	}

	/** The section that has the whole edit between its brackets. */
	private sectionAround(edit: Span): { readonly entry: number; readonly depth: number } | undefined {
		const { tape } = this;
		const large = this.place ? LARGE_EDITED_SECTION : LARGE_SECTION;
		let section: { entry: number; depth: number } | undefined;
		for (let entry = 0, depth = (this.place?.depth ?? 0) + 1; ; depth++) {
			const end = tape.after(entry);
			for (entry++; entry < end && this.toDocument(tape.end(entry)) <= edit.end; ) entry = tape.after(entry);
			if (entry >= end || tape.kind(entry) > ARRAY || this.toDocument(tape.start(entry)) >= edit.start) return section;
			const length = tape.end(entry) - tape.start(entry);
			if (tape.has(entry, REPLACED) || (depth >= SECTION_DEPTH && length <= large)) return { entry, depth };
			if (depth >= SECTION_DEPTH || length <= tape.text.length * LARGEST_SHARE) section = { entry, depth };
		}
	}
}

const SECTION_DEPTH = 2;
/** Of the text, for a container above that depth. Its old scan stays in memory beside the new one. */
const LARGEST_SHARE = 0.25;
/** Reading a position costs a step for each replaced section, so past this many the text around them is scanned again. */
const MOST_SECTIONS = 64;

interface Section {
	/** In the scan around it. */
	readonly original: Span;
	growth: number;
	readonly placed: PlacedScan;
}
