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

	/** What comes before a value or a closing bracket: a comma or none, then a space, or a line with up to 12 tabs. */
	gap(hasComma: boolean, onOneLine: boolean, tabs: number): void {
		let at = this.room(16);
		const view = VIEW;
		if (hasComma) view.setUint8(at++, COMMA);
		view.setInt32(at, onOneLine ? 0x20090909 : 0x0a090909);
		view.setInt32(at + 4, 0x09090909);
		view.setInt32(at + 8, 0x09090909);
		view.setUint8(at + 12, 0x09);
		this.at = at + 1 + (onOneLine ? 0 : tabs);
	}

	/** A member's name, with its colon and a space. */
	name(name: string): void {
		this.quoted(name);
		VIEW.setUint16(this.at, (COLON << 8) | SPACE);
		this.at += 2;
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
