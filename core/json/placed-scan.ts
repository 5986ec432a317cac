import { lastWhere } from "../base/numbers";
import type { Span, TextEdit } from "../protocol/problem";
import { growthBy } from "../text/apply-edits";
import type { SourceText } from "../text/source-text";
import type { Placement } from "./placement";
import { mayTakeName, plainNameAt } from "./plain-name";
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
	/** Of some of those sections, by the same entries. */
	private readonly renames = new Map<number, Rename>();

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

	/** Scans the section around an edit that the source has just had, or the one that it renames. Nothing when there is none. */
	takeEdit(edit: TextEdit): Rescanned | undefined {
		const around = this.scan.guessed ? undefined : this.sectionAround(edit);
		if (!around) return undefined;
		const { entry, depth, rename } = around;
		if (rename) {
			this.tape.rename(entry, rename.name);
			this.renames.set(entry, rename);
			// Some of its nodes are kept with their scan, and lead up to the old name.
			return this.rescan(entry, depth, 0);
		}
		const known = this.sections.get(entry);
		const isDivided = known && (depth < SECTION_DEPTH || lengthNow(known) > LARGE_EDITED_SECTION);
		const inner = isDivided && known.placed.takeEdit(edit);
		if (!inner) return this.rescan(entry, depth, growthBy(edit));
		known.growth += growthBy(edit);
		return inner;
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

	private rescan(entry: number, depth: number, growth: number): Rescanned | undefined {
		const { tape, source } = this;
		const original = { start: tape.start(entry), end: tape.end(entry) };
		const [start, end] = [this.toDocument(original.start), this.toDocument(original.end) + growth];
		const hasRoom = this.sections.has(entry) || this.sections.size < MOST_SECTIONS;
		const scan = hasRoom && scanSection(source.slice(start, end), depth);
		if (!scan) return undefined;
		for (const other of this.sections.keys()) {
			if (other <= entry || other >= tape.after(entry)) continue;
			this.sections.delete(other);
			this.renames.delete(other);
		}
		tape.mark(entry, REPLACED);
		this.sections.set(entry, {
			original,
			growth: end - start - (original.end - original.start),
			placed: new PlacedScan(scan, source, { depth, start: () => this.toDocument(original.start) }),
		});
		return { start, depth };
	}

	private shifted(position: number): number {
		let shifted = position;
		if (this.sections.size > 0) shifted += growthBefore(position, this.sections);
		if (this.renames.size > 0) shifted += growthBefore(position, this.renames);
		return shifted;
	}

	/** The section that has the whole edit between its brackets, or in its name. */
	private sectionAround(edit: TextEdit): Around | undefined {
		const { tape } = this;
		const large = this.place ? LARGE_EDITED_SECTION : LARGE_SECTION;
		let section: Around | undefined;
		for (let entry = 0, depth = (this.place?.depth ?? 0) + 1; ; depth++) {
			const [owner, children] = [entry, tape.childEntries(entry)];
			const passed = lastWhere(children.length, (at) => this.toDocument(tape.end(children[at] ?? 0)) <= edit.end);
			entry = children[passed + 1] ?? -1;
			if (entry < 0 || tape.kind(entry) > ARRAY) return section;
			if (this.toDocument(tape.start(entry)) >= edit.start) {
				const rename = depth >= SECTION_DEPTH && this.renameBy(edit, owner, entry);
				return rename ? { entry, depth, rename } : section;
			}
			const length = tape.end(entry) - tape.start(entry);
			if (tape.has(entry, REPLACED) || (depth >= SECTION_DEPTH && length <= large)) return { entry, depth };
			if (depth >= SECTION_DEPTH || length <= tape.text.length * LARGEST_SHARE) section = { entry, depth };
		}
	}

	/** Nothing unless the edit turns a member's plain name into another, and no fault comes or goes with that. */
	private renameBy(edit: TextEdit, owner: number, member: number): Rename | undefined {
		if (!this.tape.hasName(member)) return undefined;
		const nameStart = this.tape.nameStart(member);
		const first = plainNameAt(this.tape.text, nameStart);
		if (first === undefined) return undefined;
		const original = { start: nameStart, end: nameStart + first.length };
		const [start, end] = [this.toDocument(original.start), this.toDocument(original.end)];
		if (edit.start < start || edit.end > end) return undefined;
		const written = this.source.slice(start, end + growthBy(edit));
		const name = written.slice(1, -1);
		const isSound = plainNameAt(written, 0) === written && mayTakeName(this.scan, owner, member, name);
		return isSound ? { original, growth: written.length - first.length, name } : undefined;
	}
}

function growthBefore(position: number, changes: ReadonlyMap<number, Change>): number {
	let sum = 0;
	for (const { original, growth } of changes.values()) if (original.end <= position) sum += growth;
	return sum;
}

function lengthNow({ original, growth }: Change): number {
	return original.end - original.start + growth;
}

const SECTION_DEPTH = 2;
/** Of the text, for a container above that depth. Its old scan stays in memory beside the new one. */
const LARGEST_SHARE = 0.25;
/** Reading a position costs a step for each replaced section, so past this many the text around them is scanned again. */
const MOST_SECTIONS = 64;

/** A stretch of the scanned text that has since been edited. */
interface Change {
	readonly original: Span;
	growth: number;
}

interface Section extends Change {
	readonly placed: PlacedScan;
}

interface Rename extends Change {
	readonly name: string;
}

interface Around {
	readonly entry: number;
	readonly depth: number;
	readonly rename?: Rename;
}

/** Where a section that was scanned again starts in the document, and how many containers are around it. */
interface Rescanned {
	readonly start: number;
	readonly depth: number;
}
