// These come first, because the bundler writes a constant into its uses only when nothing stands before it.
const STRIDE = 5;

// An entry's head holds its kind in the low bits, then its flags, then the id of its name.
export const OBJECT = 0;
export const ARRAY = 1;
/** An array of nothing but numbers, as one entry. */
export const NUMBERS = 2;
export const STRING = 3;
export const NUMBER = 4;
export const BOOLEAN = 5;
export const NULL = 6;
/** Where a value belongs and the text is none. */
export const INVALID = 7;
const KIND_MASK = 7;

/** A string that is more than the text between two quotes. */
export const ESCAPED = 1 << 3;
/** A number, or an array with one, that may reach 1e9. */
export const LARGE = 1 << 4;
/** A value that a syntax error lies directly in, so that it may not be what its author meant. */
export const DAMAGED = 1 << 5;
/** A member that readers pass over: it has no name, or a later one has the same. */
export const SHADOWED = 1 << 6;
/** A section that has been scanned again since, into a tape of its own. */
export const REPLACED = 1 << 7;

export const NAME_SHIFT = 8;

/**
 * Scanned JSON, five int32 a value in document order. A tree of objects costs ten times the time and the memory.
 * Only this folder knows the layout; everything else reads it through `JsonNode`.
 */
export class Tape {
	private cells: Int32Array;
	length = 0;

	constructor(
		/** The text that the entries' positions refer to. */
		readonly text: string,
		/** Member names, each once. */
		readonly names: readonly string[],
		capacity: number,
	) {
		this.cells = new Int32Array(Math.max(capacity, 16) * STRIDE);
	}

	push(head: number, nameStart: number, start: number, end: number, extent: number): number {
		const cell = this.length * STRIDE;
		if (cell === this.cells.length) {
			const grown = new Int32Array(cell * 2);
			grown.set(this.cells);
			this.cells = grown;
		}
		const { cells } = this;
		cells[cell] = head;
		cells[cell + 1] = nameStart;
		cells[cell + 2] = start;
		cells[cell + 3] = end;
		cells[cell + 4] = extent;
		return this.length++;
	}

	/** Ends a container, whose descendants are the entries pushed since. */
	close(entry: number, end: number): void {
		this.cells[entry * STRIDE + 3] = end;
		this.cells[entry * STRIDE + 4] = this.length;
	}

	mark(entry: number, flag: number): void {
		this.cells[entry * STRIDE] = this.cell(entry, 0) | flag;
	}

	kind(entry: number): number {
		return this.cell(entry, 0) & KIND_MASK;
	}

	has(entry: number, flag: number): boolean {
		return (this.cell(entry, 0) & flag) !== 0;
	}

	nameId(entry: number): number {
		return this.cell(entry, 0) >>> NAME_SHIFT;
	}

	name(entry: number): string {
		return this.names[this.nameId(entry)] ?? "";
	}

	/** -1 for a value with no name. */
	nameStart(entry: number): number {
		return this.cell(entry, 1);
	}

	start(entry: number): number {
		return this.cell(entry, 2);
	}

	end(entry: number): number {
		return this.cell(entry, 3);
	}

	/** How many numbers a `NUMBERS` entry stands for. */
	packedLength(entry: number): number {
		return this.cell(entry, 4);
	}

	/** A `NUMBER` entry's value, if it is short enough: see `packed-decimal.ts`. */
	packedValue(entry: number): number {
		return this.cell(entry, 4);
	}

	/** The entry of an object's member, or -1. The rules ask this more than all else, so it reads each head only once. */
	member(object: number, name: string): number {
		const { cells, names } = this;
		if (this.kind(object) !== OBJECT) return -1;
		for (let entry = object + 1, end = this.cell(object, 4); entry < end; ) {
			const head = cells[entry * STRIDE] ?? 0;
			if (names[head >>> NAME_SHIFT] === name && (head & SHADOWED) === 0) return entry;
			entry = (head & KIND_MASK) <= ARRAY ? (cells[entry * STRIDE + 4] ?? end) : entry + 1;
		}
		return -1;
	}

	/** False when no two members of a closed object have one name. It tells only 32 names apart. */
	mayRepeatNames(object: number): boolean {
		let met = 0;
		for (let member = object + 1, end = this.cell(object, 4); member < end; member = this.after(member)) {
			const bit = 1 << this.nameId(member);
			if (met & bit) return true;
			met |= bit;
		}
		return false;
	}

	/** The entry after this one and all its descendants. */
	after(entry: number): number {
		return this.kind(entry) <= ARRAY ? this.cell(entry, 4) : entry + 1;
	}

	private cell(entry: number, field: number): number {
		return this.cells[entry * STRIDE + field] ?? 0;
	}
}
