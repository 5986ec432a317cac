import { BACKSLASH, QUOTE } from "../json/characters";
import { FLOAT_ROOM, printFloat32 } from "./float32";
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

	/** Two characters of ASCII, the first in the high byte. */
	pair(codes: number): void {
		const at = this.room(2);
		VIEW.setUint16(at, codes);
		this.at = at + 2;
	}

	/** A line break, and up to 12 tabs. */
	line(depth: number): void {
		const at = this.room(16);
		BYTES[at] = 0x0a;
		VIEW.setInt32(at + 1, FOUR_TABS);
		VIEW.setInt32(at + 5, FOUR_TABS);
		VIEW.setInt32(at + 9, FOUR_TABS);
		this.at = at + 1 + depth;
	}

	/** Any text, as a JSON string. */
	quoted(text: string): void {
		const { length } = text;
		if (length < LONGEST_COPIED) {
			const at = this.room(length + 2);
			let index = 0;
			for (; index < length; index++) {
				const code = text.charCodeAt(index);
				if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) break;
				BYTES[at + 1 + index] = code;
			}
			if (index === length) {
				BYTES[at] = BYTES[at + 1 + length] = QUOTE;
				this.at = at + length + 2;
				return;
			}
		}
		this.flush();
		this.keep(JSON.stringify(text));
	}

	/** Floats, with a comma and a space between them. */
	floats(values: Float32Array, start: number, end: number): void {
		let { at } = this;
		for (let index = start; index < end; index++) {
			if (at > SIZE - FLOAT_ROOM) {
				this.at = at;
				at = this.flush();
			}
			at = printFloat32(values[index] ?? 0, VIEW, at);
			VIEW.setUint16(at, COMMA_SPACE);
			at += 2;
		}
		this.at = at - 2;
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

const SIZE = 65_536;
const BYTES = new Uint8Array(SIZE);
const VIEW = new DataView(BYTES.buffer);
const DECODER = new TextDecoder();
const LONGEST_COPIED = 1024;
const FOUR_TABS = 0x09090909;
const COMMA_SPACE = 0x2c20;
