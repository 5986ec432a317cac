import { unpackDecimal, unpackDecimals } from "./packed-decimal";
import {
	ARRAY,
	END,
	EXTENT,
	KIND_MASK,
	NAME_SHIFT,
	NO_NAME,
	NOT_PACKED,
	NUMBER,
	OBJECT,
	SHADOWED,
	START,
	STRIDE,
} from "./tape-layout";

/**
 * Scanned JSON, four int32 a value in document order. A tree of objects costs ten times the time and the memory.
 * Only this folder knows the layout; everything else reads it through `JsonNode`.
 *
 * The methods read the cells themselves, with no helper: a short run ends before V8 has inlined such calls.
 */
export class Tape {
	private cells: Int32Array;
	length = 0;
	/** For each `NUMBERS` entry, a count and then that many packed decimals. */
	private numbers: Int32Array = NO_CELLS;
	numbersLength = 0;
	/** For each member whose name is not the last string before its value. */
	private oddNameStarts: Map<number, number> | undefined = undefined;
	/** For each wide object that has been searched, its members by name. */
	private indexes: Map<number, Map<string, number>> | undefined = undefined;
	/** For each wide container whose children have been listed, their entries. */
	private wideContainers: Map<number, Int32Array> | undefined = undefined;

	constructor(
		/** The text that the entries' positions refer to. */
		readonly text: string,
		/** Member names, by id. */
		readonly names: string[],
		entries = 0,
	) {
		this.cells = new Int32Array(entries * STRIDE);
	}

	push(head: number, start: number, end: number): number {
		const cell = this.length * STRIDE;
		this.cells = this.withRoom(this.cells, cell + STRIDE, end);
		const { cells } = this;
		cells[cell] = head;
		cells[cell + START] = start;
		cells[cell + END] = end;
		return this.length++;
	}

	/** Adds whole entries, which reach up to `end` in the text, and the numbers of their arrays. */
	append(cells: Int32Array, numbers: Int32Array, end: number): void {
		this.cells = this.withRoom(this.cells, this.length * STRIDE + cells.length, end);
		this.cells.set(cells, this.length * STRIDE);
		this.length += cells.length / STRIDE;
		this.numbers = this.withRoom(this.numbers, this.numbersLength + numbers.length, end);
		this.numbers.set(numbers, this.numbersLength);
		this.numbersLength += numbers.length;
	}

	/** Ends a container, whose descendants are the entries pushed since. */
	close(entry: number, end: number): void {
		this.cells[entry * STRIDE + END] = end;
		this.cells[entry * STRIDE + EXTENT] = this.length;
	}

	mark(entry: number, flag: number): void {
		this.cells[entry * STRIDE] = (this.cells[entry * STRIDE] ?? 0) | flag;
	}

	/** For a member that may be written with a fault or a comment. */
	placeName(entry: number, start: number): void {
		if (this.text[start] === '"' && this.nameStart(entry) === start) return;
		this.oddNameStarts ??= new Map();
		this.oddNameStarts.set(entry, start);
	}

	kind(entry: number): number {
		return (this.cells[entry * STRIDE] ?? 0) & KIND_MASK;
	}

	has(entry: number, flag: number): boolean {
		return ((this.cells[entry * STRIDE] ?? 0) & flag) !== 0;
	}

	/** Its kind, its flags and the id of its name. */
	head(entry: number): number {
		return this.cells[entry * STRIDE] ?? 0;
	}

	nameId(entry: number): number {
		return (this.cells[entry * STRIDE] ?? 0) >>> NAME_SHIFT;
	}

	name(entry: number): string {
		return this.names[(this.cells[entry * STRIDE] ?? 0) >>> NAME_SHIFT] ?? "";
	}

	hasName(entry: number): boolean {
		return this.nameId(entry) !== NO_NAME;
	}

	/** Of an entry that has a name. It is seldom asked for, and a cell for it would make the tape a quarter longer. */
	nameStart(entry: number): number {
		return this.oddNameStarts?.get(entry) ?? startOfStringBefore(this.text, this.start(entry));
	}

	/** Where a member's name starts, or else the value. */
	fullStart(entry: number): number {
		return this.hasName(entry) ? this.nameStart(entry) : this.start(entry);
	}

	start(entry: number): number {
		return this.cells[entry * STRIDE + START] ?? 0;
	}

	end(entry: number): number {
		return this.cells[entry * STRIDE + END] ?? 0;
	}

	/** The entry after this one and all its descendants. */
	after(entry: number): number {
		const { cells } = this;
		return ((cells[entry * STRIDE] ?? 0) & KIND_MASK) <= ARRAY ? (cells[entry * STRIDE + EXTENT] ?? 0) : entry + 1;
	}

	/** NaN unless it is a `NUMBER`. */
	number(entry: number): number {
		const { cells } = this;
		if (((cells[entry * STRIDE] ?? 0) & KIND_MASK) !== NUMBER) return Number.NaN;
		const packed = cells[entry * STRIDE + EXTENT] ?? NOT_PACKED;
		return packed === NOT_PACKED ? Number(this.textOf(entry)) : unpackDecimal(packed);
	}

	/** How many numbers a `NUMBERS` entry stands for. */
	numberCount(entry: number): number {
		return this.numbers[this.cells[entry * STRIDE + EXTENT] ?? 0] ?? 0;
	}

	/** Those that it has from index `from` up to `to`. */
	numbersOf(entry: number, from: number, to: number): number[] {
		const first = this.cells[entry * STRIDE + EXTENT] ?? 0;
		const count = Math.max(Math.min(this.numbers[first] ?? 0, to) - from, 0);
		return unpackDecimals(this.numbers, first + 1 + from, count) ?? JSON.parse(this.textOf(entry)).slice(from, to);
	}

	/** The entry of an object's member, or -1. */
	member(object: number, name: string): number {
		const { cells, names } = this;
		if (((cells[object * STRIDE] ?? 0) & KIND_MASK) !== OBJECT) return -1;
		for (let entry = object + 1, end = cells[object * STRIDE + EXTENT] ?? 0, passed = 0; entry < end; passed++) {
			if (passed === WIDE) return this.indexOf(object).get(name) ?? -1;
			const head = cells[entry * STRIDE] ?? 0;
			if (names[head >>> NAME_SHIFT] === name && (head & SHADOWED) === 0) return entry;
			entry = (head & KIND_MASK) <= ARRAY ? (cells[entry * STRIDE + EXTENT] ?? end) : entry + 1;
		}
		return -1;
	}

	/** How many members or items a container has, but for the shadowed ones. */
	childCount(container: number): number {
		const { cells } = this;
		let count = 0;
		for (let entry = container + 1, end = this.after(container); entry < end; ) {
			const head = cells[entry * STRIDE] ?? 0;
			if ((head & SHADOWED) === 0) count++;
			entry = (head & KIND_MASK) <= ARRAY ? (cells[entry * STRIDE + EXTENT] ?? end) : entry + 1;
		}
		return count;
	}

	/** Those of a container's members or items, shadowed or not. */
	childEntries(container: number): readonly number[] | Int32Array {
		const known = this.wideContainers?.get(container);
		if (known) return known;
		const entries: number[] = [];
		for (let entry = container + 1, end = this.after(container); entry < end; entry = this.after(entry))
			entries.push(entry);
		if (entries.length <= WIDE) return entries;
		this.wideContainers ??= new Map();
		this.wideContainers.set(container, Int32Array.from(entries));
		return entries;
	}

	private indexOf(object: number): ReadonlyMap<string, number> {
		this.indexes ??= new Map();
		let index = this.indexes.get(object);
		if (index) return index;
		index = new Map();
		for (const entry of this.childEntries(object)) if (!this.has(entry, SHADOWED)) index.set(this.name(entry), entry);
		this.indexes.set(object, index);
		return index;
	}

	private textOf(entry: number): string {
		return this.text.slice(this.start(entry), this.end(entry));
	}

	/** When it must grow, it takes room for the text after `reached`, if that is like what came before, but at most as much again. */
	private withRoom(cells: Int32Array, needed: number, reached: number): Int32Array {
		if (needed <= cells.length) return cells;
		const grown = new Int32Array(
			Math.max(needed * Math.min(this.text.length / (reached || 1), 2), needed, 1.1 * cells.length),
		);
		grown.set(cells);
		return grown;
	}
}

function startOfStringBefore(text: string, position: number): number {
	let quote = text.lastIndexOf('"', position - 1);
	do quote = text.lastIndexOf('"', quote - 1);
	while (text[quote - 1] === "\\");
	return quote;
}

/** With more children than this, looking each of them up by a search would take the square of their count. */
const WIDE = 128;
const NO_CELLS = new Int32Array(0);
