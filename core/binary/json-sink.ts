import { CLOSE_CURLY, CLOSE_SQUARE, OPEN_CURLY, OPEN_SQUARE, SPACE } from "../json/characters";
import { staysOnOneLine } from "../json/print-layout";
import {
	ARRAY,
	CELL,
	FIRST,
	FLOAT,
	FLOAT_SIZE,
	FLOATS,
	FLOATS_BEFORE,
	KIND,
	LAST,
	LITERAL,
	NEXT,
	OBJECT,
	PARENT,
	PRINTED,
	STRING,
	VALUE_SIZE,
} from "./cells";
import { MOST_TEXT, TextBuffer, TOO_MUCH_TEXT } from "./text-buffer";
import { Misfit } from "./wire";

/** A member's name, or an item's index. */
export type Key = string | number;
export type Container = "object" | "array";

/**
 * The JSON that a binary is decoded to. It cannot be printed as it comes: members come in another order, and a key's
 * curve, which decides its layout, comes after the next key. So each value is first a few integers in one array.
 * One sink may be in use at a time.
 */
export class JsonSink {
	/** The container that values go into. */
	place = 0;
	private cells = FIRST_CELLS.fill(0, 0, CELL);
	private used = CELL;
	private keys = FIRST_KEYS;
	private readonly texts: string[] = [];
	private floats = FIRST_FLOATS;
	private bits = new Int32Array();
	private floatCount = 0;
	/** Where the floats start that belong to no value yet. */
	private pending = 0;
	/** Roughly how long the text will be. */
	private size = 0;

	open(key: Key, kind: Container): void {
		const cell = this.make(key, kind === "object" ? OBJECT : ARRAY, 0, 0);
		this.cells[cell + PARENT] = this.place;
		this.cells[cell + FLOATS_BEFORE] = this.floatCount;
		this.place = cell;
	}

	close(keepsEmpty: boolean): void {
		const cell = this.place;
		this.place = this.get(cell, PARENT);
		if (keepsEmpty || this.get(cell, FIRST) !== 0) this.append(cell);
	}

	text(key: Key, value: string): void {
		this.size += value.length;
		this.append(this.make(key, STRING, this.texts.push(value) - 1, 0));
	}

	/** A value that is no float32, and needs no quotes. */
	literal(key: Key, value: number | boolean | null): void {
		this.append(this.make(key, LITERAL, this.texts.push(String(value)) - 1, 0));
	}

	float(key: Key, value: number): void {
		this.push(value);
		this.append(this.make(key, FLOAT, this.pending++, this.floatCount));
	}

	/** Adds a float32 to the array that `pushed` will end. */
	push(value: number): void {
		if (this.floatCount === this.floats.length) {
			const larger = new Float32Array(this.floatCount * 2);
			larger.set(this.floats);
			this.floats = larger;
		}
		this.floats[this.floatCount++] = value;
	}

	pushed(key: Key): void {
		this.append(this.make(key, FLOATS, this.pending, this.floatCount));
		this.pending = this.floatCount;
	}

	/** Sorts the members so far. `order` names them all. */
	sort(order: readonly Key[]): void {
		const { cells, place } = this;
		const sorted = new Array<number>(order.length).fill(0);
		for (let cell = this.get(place, FIRST); cell !== 0; cell = this.get(cell, NEXT)) {
			sorted[order.indexOf(this.keyOf(cell))] = cell;
		}
		cells[place + FIRST] = cells[place + LAST] = 0;
		for (const cell of sorted) if (cell !== 0) this.append(cell);
	}

	/** Says that the open skin or animation is complete. In a large rig it is printed now, and its room is used again. */
	finish(): void {
		const { place, cells } = this;
		if (this.used < FIRST_CELLS.length / 2 && this.floatCount < FIRST_FLOATS.length / 2) return;
		cells[place + FIRST] = this.texts.push(this.printed(place, 1).toString()) - 1;
		cells[place + KIND] = PRINTED;
		this.used = place + CELL;
		this.size += (this.floatCount - this.get(place, FLOATS_BEFORE)) * FLOAT_SIZE;
		this.floatCount = this.pending = this.get(place, FLOATS_BEFORE);
	}

	/** The keys that lead to `place`. */
	get path(): Key[] {
		const path: Key[] = [];
		for (let cell = this.place; cell !== 0; cell = this.get(cell, PARENT)) path.unshift(this.keyOf(cell));
		return path;
	}

	/** In the Spine editor's layout. */
	toString(): string {
		const out = this.printed(0, 0);
		out.ascii("\n");
		return out.toString();
	}

	private printed(container: number, depth: number): TextBuffer {
		const out = new TextBuffer();
		this.bits = new Int32Array(this.floats.buffer);
		this.printContainer(container, depth, out);
		return out;
	}

	private printContainer(container: number, depth: number, out: TextBuffer): void {
		const isObject = this.get(container, KIND) === OBJECT;
		const first = this.get(container, FIRST);
		let length = 0;
		let holdsContainer = false;
		for (let cell = first; cell !== 0 && !holdsContainer; cell = this.get(cell, NEXT), length++) {
			holdsContainer = this.get(cell, KIND) <= PRINTED;
		}
		const onOneLine = staysOnOneLine(isObject ? "object" : "array", length, holdsContainer);
		// The editor does not indent the members of the root.
		const inner = container === 0 ? 0 : depth + 1;
		out.code(isObject ? OPEN_CURLY : OPEN_SQUARE);
		for (let cell = first; cell !== 0; cell = this.get(cell, NEXT)) {
			out.gap(cell !== first, onOneLine, inner);
			if (isObject) out.name(this.keyOf(cell) as string);
			this.print(cell, inner, out);
		}
		if (length > 0) out.gap(false, onOneLine, depth);
		out.code(isObject ? CLOSE_CURLY : CLOSE_SQUARE);
	}

	private print(cell: number, depth: number, out: TextBuffer): void {
		const kind = this.get(cell, KIND);
		const first = this.get(cell, FIRST);
		const last = this.get(cell, LAST);
		if (kind === FLOAT) out.float(this.floats, this.bits, first);
		else if (kind === STRING) out.quoted(this.texts[first] ?? "");
		else if (kind === LITERAL) out.ascii(this.texts[first] ?? "");
		else if (kind === PRINTED) out.verbatim(this.texts[first] ?? "");
		else if (kind !== FLOATS) this.printContainer(cell, depth, out);
		else if (first === last) out.ascii("[]");
		else {
			out.pair(OPEN_SQUARE, SPACE);
			out.floats(this.floats, this.bits, first, last);
			out.pair(SPACE, CLOSE_SQUARE);
		}
	}

	private make(key: Key, kind: number, first: number, last: number): number {
		this.size += VALUE_SIZE + (typeof key === "string" ? key.length : 0);
		if (this.size + this.floatCount * FLOAT_SIZE > MOST_TEXT) throw new Misfit(TOO_MUCH_TEXT);
		const cell = this.used;
		if (cell === this.cells.length) {
			const larger = new Int32Array(cell * 2);
			larger.set(this.cells);
			this.cells = larger;
			this.keys = this.keys.slice();
		}
		const { cells } = this;
		cells[cell + KIND] = kind;
		cells[cell + FIRST] = first;
		cells[cell + LAST] = last;
		this.keys[cell / CELL] = key;
		this.used = cell + CELL;
		return cell;
	}

	private append(cell: number): void {
		const { cells, place } = this;
		const last = this.get(place, LAST);
		cells[last === 0 ? place + FIRST : last + NEXT] = cell;
		cells[place + LAST] = cell;
		cells[cell + NEXT] = 0;
	}

	private get(cell: number, part: number): number {
		return this.cells[cell + part] as number;
	}

	private keyOf(cell: number): Key {
		return this.keys[cell / CELL] ?? "";
	}
}

// Fresh memory costs as much as filling it, so every sink starts with these, which are enough for most rigs.
const FIRST_CELLS = new Int32Array(CELL * 2 ** 16);
const FIRST_KEYS: Key[] = [""];
const FIRST_FLOATS = new Float32Array(2 ** 18);
