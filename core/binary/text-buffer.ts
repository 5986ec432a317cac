import { BACKSLASH, COLON, COMMA, QUOTE, SPACE } from "../json/characters";
import { FLOAT_ROOM, printFloats } from "./print-floats";
import { Misfit } from "./wire";

/** The most characters that a binary may decode to. */
export const MOST_TEXT = 128_000_000;
export const TOO_MUCH_TEXT = `its JSON would be over ${MOST_TEXT / 1e6} MB`;

/** Gathers a text as bytes, which is several times as fast as joining its many small parts. One may be in use at a time. */
export class TextBuffer {
	private readonly chunks: string[] = [];
	private length = 0;
	private at = 0;

	/** A few characters of ASCII. */
	ascii(text: string): void {
		let at = this.room(text.length);
		for (let index = 0; index < text.length; index++) BYTES[at++] = text.charCodeAt(index);
		this.at = at;
	}

	/** One character of ASCII. */
	code(code: number): void {
		const at = this.room(1);
		BYTES[at] = code;
		this.at = at + 1;
	}

	/** Two of them. */
	pair(first: number, second: number): void {
		const at = this.room(2);
		VIEW.setUint16(at, (first << 8) | second);
		this.at = at + 2;
	}

	/** What comes before a value or a closing bracket: a comma or none, then a space, or a line with up to 11 tabs. */
	gap(hasComma: boolean, onOneLine: boolean, tabs: number): void {
		let at = this.room(16);
		const view = VIEW;
		if (hasComma) view.setUint8(at++, COMMA);
		if (onOneLine) {
			view.setUint8(at, SPACE);
			this.at = at + 1;
			return;
		}
		view.setInt32(at, 0x0a090909);
		view.setInt32(at + 4, 0x09090909);
		view.setInt32(at + 8, 0x09090909);
		this.at = at + 1 + tabs;
	}

	/** A member's name, with its colon and a space. Most are the same few, whose bytes are copied eight at a time. */
	name(name: string): void {
		const row = (name.charCodeAt(0) + 5 * name.length) & (RECENT_NAMES.length - 1);
		const at = this.room(ROW_BYTES);
		const end = at + name.length + 4;
		if (RECENT_NAMES[row] === name) {
			VIEW.setFloat64(at, RECENT_BYTES[2 * row] as number, true);
			VIEW.setFloat64(at + 8, RECENT_BYTES[2 * row + 1] as number, true);
			this.at = end;
			return;
		}
		this.quoted(name);
		this.pair(COLON, SPACE);
		if (this.at !== end || end - at > ROW_BYTES) return;
		RECENT_NAMES[row] = name;
		RECENT_BYTES[2 * row] = VIEW.getFloat64(at, true);
		RECENT_BYTES[2 * row + 1] = VIEW.getFloat64(at + 8, true);
	}

	/** Any text, as a JSON string. */
	quoted(text: string): void {
		const { length } = text;
		if (length < LONGEST_COPIED) {
			const at = this.room(length + 4);
			const bytes = BYTES;
			let index = 0;
			for (; index < length; index++) {
				const code = text.charCodeAt(index);
				if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) break;
				bytes[at + 1 + index] = code;
			}
			if (index === length) {
				bytes[at] = bytes[at + 1 + length] = QUOTE;
				this.at = at + length + 2;
				return;
			}
		}
		this.verbatim(JSON.stringify(text));
	}

	verbatim(text: string): void {
		this.flush();
		this.keep(text);
	}

	float(floats: Float32Array, bits: Int32Array, index: number): void {
		this.at = printFloats(floats, bits, index, index + 1, VIEW, this.room(FLOAT_ROOM)) - 2;
	}

	/** At least one float, with a comma and a space between them. `bits` is a view of the same memory. */
	floats(floats: Float32Array, bits: Int32Array, start: number, end: number): void {
		for (let from = start; from < end; from += 64) {
			this.at = printFloats(floats, bits, from, Math.min(from + 64, end), VIEW, this.room(64 * FLOAT_ROOM));
		}
		this.at -= 2;
	}

	toString(): string {
		this.flush();
		return this.chunks.join("");
	}

	private room(size: number): number {
		return this.at + size > SIZE ? this.flush() : this.at;
	}

	private flush(): 0 {
		this.keep(DECODER.decode(BYTES.subarray(0, this.at)));
		this.at = 0;
		return 0;
	}

	private keep(chunk: string): void {
		this.length += chunk.length;
		if (this.length > MOST_TEXT) throw new Misfit(TOO_MUCH_TEXT);
		this.chunks.push(chunk);
	}
}

// Node and browsers both have this, but the language itself does not.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

const SIZE = 2 ** 20;
const BYTES = new Uint8Array(SIZE);
const VIEW = new DataView(BYTES.buffer);
const DECODER = new TextDecoder();
const LONGEST_COPIED = 1024;

const ROW_BYTES = 16;
const RECENT_NAMES = new Array<string | undefined>(128).fill(undefined);
/** Eight bytes of ASCII are never a NaN, so a double keeps them as they are. */
const RECENT_BYTES = new Float64Array(2 * RECENT_NAMES.length);
