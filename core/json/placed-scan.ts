import { lastWhere } from "../base/numbers";
import type { Span, TextEdit } from "../protocol/problem";
import { growthBy } from "../text/apply-edits";
import type { SourceText } from "../text/source-text";
import { isWithin } from "./edited-text";
import { containersIn, Listing, splitBy } from "./listing";
import type { PlacedEntry, Placement } from "./placement";
import { type Scan, scanSection } from "./scanner";
import { Shifts } from "./shifts";
import type { Tape } from "./tape";
import { ARRAY, OBJECT, REPLACED } from "./tape-layout";

/** In a section longer than this, the containers inside it are sections too. */
export const LARGE_SECTION = 100_000;
/** The same for one that has been edited, where the next keystroke is likely to be. */
export const LARGE_EDITED_SECTION = 8_000;

/**
 * A scan that stays as it is through edits. An edited container gets a scan of its own, as a section or as a `Listing`, and
 * the positions around it are shifted when they are read.
 */
export class PlacedScan implements Placement {
	readonly tape: Tape;
	/** By the entry that each replaces. */
	private readonly newer = new Map<number, PlacedScan>();
	private readonly shifts = new Shifts();
	private readonly listing: Listing | undefined;

	constructor(
		readonly scan: Scan,
		readonly source: SourceText,
		/** Nothing for the whole text. */
		private readonly place?: Place,
	) {
		this.tape = scan.tape;
		this.listing = place instanceof Listing ? place : undefined;
	}

	toDocument(position: number): number {
		return this.place ? this.place.toDocument(position, this.shifts) : this.shifts.distance(0, position);
	}

	replacement(entry: number): PlacedEntry | undefined {
		const placement = this.newer.get(entry);
		return placement ? { placement, entry: 0 } : this.listing?.original(entry);
	}

	replacedEntries(): readonly number[] {
		return [...this.newer.keys(), ...(this.listing?.stubs ?? [])];
	}

	/** Scans again the container around an edit that the source has just had. Nothing when all of this scan must go. */
	takeEdit(edit: TextEdit): Rescanned | undefined {
		const line = this.scan.guessed ? [] : this.containersAround(edit);
		const innermost = line.at(-1);
		if (!innermost) return undefined;
		const taken = this.mayBeListed(innermost) ? this.takeBetween(edit, innermost) : this.takeInside(edit, innermost);
		if (this.shifts.count > MOST_SHIFTS) return undefined;
		const section = line.findLast((container) => this.mayBeSection(container));
		return taken ?? (section && this.rescan(section));
	}

	/** Gathers something that each scan lists, leaving out what was found in text that has been scanned again. */
	collect<T>(
		listOf: (scan: Scan) => readonly T[],
		positionOf: (item: T) => number,
		moved: (item: T, place: Placement["toDocument"]) => T,
	): T[] {
		const { tape } = this;
		const newer = [...this.newer];
		const isCurrent = (at: number): boolean =>
			newer.every(([entry, { listing }]) => at <= tape.start(entry) || at >= tape.end(entry) || listing?.keeps(at));
		return [
			...listOf(this.scan)
				.filter((item) => isCurrent(positionOf(item)))
				.map((item) => moved(item, (position) => this.toDocument(position))),
			...newer.flatMap(([, placed]) => placed.collect(listOf, positionOf, moved)),
		];
	}

	/** Those that have the whole edit between their brackets, from the root down to the first that is scanned as one. */
	private containersAround(edit: Span): Container[] {
		const { tape } = this;
		const line: Container[] = [];
		let entry: number | undefined = 0;
		while (entry !== undefined && tape.kind(entry) <= ARRAY) {
			if (this.toDocument(tape.start(entry)) >= edit.start || this.toDocument(tape.end(entry)) <= edit.end) break;
			const container = { entry, depth: (this.place?.depth ?? 0) + line.length };
			line.push(container);
			if (!this.isDivided(container)) break;
			const children: ArrayLike<number> = this.newer.get(entry)?.listing?.kept ?? tape.childEntries(entry);
			const passed = lastWhere(children.length, (at) => this.toDocument(tape.end(children[at] ?? 0)) <= edit.end);
			entry = children[passed + 1];
		}
		return line;
	}

	/** Whether each of its children that is a container can be scanned again by itself. */
	private isDivided({ entry, depth }: Container): boolean {
		const newer = this.newer.get(entry);
		if (newer) return newer.listing !== undefined;
		const large = this.place ? LARGE_EDITED_SECTION : LARGE_SECTION;
		return entry === 0 || depth < SECTION_DEPTH || this.tape.end(entry) - this.tape.start(entry) > large;
	}

	/** A list of keys may not, since a new key changes the index of every later one. A listing is made anew instead. */
	private mayBeListed(container: Container): boolean {
		const { entry, depth } = container;
		if (entry === 0 && this.listing) return false;
		return this.isDivided(container) && (this.tape.kind(entry) === OBJECT || depth < SECTION_DEPTH);
	}

	private mayBeSection({ entry, depth }: Container): boolean {
		const { tape } = this;
		if (entry === 0) return false;
		return depth >= SECTION_DEPTH || tape.end(entry) - tape.start(entry) <= tape.text.length * LARGEST_SHARE;
	}

	/** Notes the edit, and passes it on to the container's own scan if it has one that is worth dividing. */
	private takeInside(edit: TextEdit, { entry, depth }: Container): Rescanned | undefined {
		const span = this.spanOf(entry);
		const isLarge = depth < SECTION_DEPTH || this.shifts.distance(span.start, span.end) > LARGE_EDITED_SECTION;
		const taken = isLarge ? this.newer.get(entry)?.takeEdit(edit) : undefined;
		this.shifts.add(span, growthBy(edit));
		return taken;
	}

	/** The same for an edit that is in none of the children that this scan still stands for. It lists the container anew. */
	private takeBetween(edit: TextEdit, { entry, depth }: Container): Rescanned | undefined {
		const [container, last] = [{ placement: this, entry }, this.newer.get(entry)];
		const children = last?.listing?.kept ?? containersIn(this.tape, entry);
		const { kept, gap } = splitBy(edit, container, children);
		const taken = kept.length === children.length ? last?.takeEdit(edit) : undefined;
		// With no comma between two children, one position would have to stand for both ends of the gap.
		const hasGap = gap.start < gap.end;
		this.shifts.add(hasGap ? gap : this.spanOf(entry), growthBy(edit));
		if (taken || !hasGap) return taken;
		const listing = Listing.of(container, depth, kept);
		if (!listing) return undefined;
		last?.tape.mark(0, REPLACED);
		return this.replace(entry, gap, listing.scan, listing);
	}

	private rescan({ entry, depth }: Container): Rescanned | undefined {
		const span = this.spanOf(entry);
		const scan = scanSection(this.source.slice(this.toDocument(span.start), this.toDocument(span.end)), depth);
		if (!scan) return undefined;
		this.shifts.add(span, 0);
		const toDocument: Place["toDocument"] = (at, shifts) => this.toDocument(span.start) + shifts.distance(0, at);
		return this.replace(entry, span, scan, { depth, toDocument });
	}

	/** `stale` is the stretch of this scan whose entries the new one has made worthless. */
	private replace(entry: number, stale: Span, scan: Scan, place: Place): Rescanned {
		for (const other of this.newer.keys()) if (isWithin(this.spanOf(other), stale)) this.newer.delete(other);
		this.tape.mark(entry, REPLACED);
		this.newer.set(entry, new PlacedScan(scan, this.source, place));
		return { start: this.toDocument(this.tape.start(entry)), depth: place.depth };
	}

	private spanOf(entry: number): Span {
		return { start: this.tape.start(entry), end: this.tape.end(entry) };
	}
}

const SECTION_DEPTH = 2;
/** Of the text, for a container above that depth. Its old scan stays in memory beside the new one. */
const LARGEST_SHARE = 0.25;
/** Reading a position costs a step for each, so past this many the text around them is scanned again. */
const MOST_SHIFTS = 64;

/** Where the scan of one container lies in the document. */
interface Place {
	/** How many containers are around it. */
	readonly depth: number;
	/** `shifts` are those of the edits inside it. */
	toDocument(position: number, shifts: Shifts): number;
}

interface Container {
	readonly entry: number;
	readonly depth: number;
}

/** Where a container that was scanned again starts in the document, and how many are around it. */
interface Rescanned {
	readonly start: number;
	readonly depth: number;
}
