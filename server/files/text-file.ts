import type { TextEncoding } from "../../core";

/** A file's text, which never starts with a byte order mark, and how it was stored. */
export interface TextFile {
	readonly text: string;
	readonly encoding: TextEncoding;
}

export function decodeText(bytes: Uint8Array): TextFile {
	const encoding = encodingByStart(bytes);
	// Where the start names the encoding, a bad byte further on does not overrule it.
	if (encoding !== "utf-8") return { text: new TextDecoder(encoding.replace("-bom", "")).decode(bytes), encoding };
	try {
		return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes), encoding };
	} catch {
		return { text: decodeWindows1252(bytes), encoding: "windows-1252" };
	}
}

/** The inverse of decodeText. Gives undefined when the encoding has no place for one of the characters. */
export function encodeText({ text, encoding }: TextFile): Uint8Array | undefined {
	if (encoding === "windows-1252") return encodeWindows1252(text);
	const marked = encoding.endsWith("-bom") ? `\uFEFF${text}` : text;
	if (encoding.startsWith("utf-8")) return new TextEncoder().encode(marked);
	const littleEndian = encoding.startsWith("utf-16le");
	const view = new DataView(new ArrayBuffer(marked.length * 2));
	for (let at = 0; at < marked.length; at++) view.setUint16(at * 2, marked.charCodeAt(at), littleEndian);
	return new Uint8Array(view.buffer);
}

function encodingByStart([first, second, third]: Uint8Array): TextEncoding {
	if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8-bom";
	if (first === 0xff && second === 0xfe) return "utf-16le-bom";
	if (first === 0xfe && second === 0xff) return "utf-16be-bom";
	// With no mark, UTF-16 shows in the zero byte of an ASCII character.
	if (first && second === 0) return "utf-16le";
	if (first === 0 && second) return "utf-16be";
	return "utf-8";
}

/** Windows-1252 is Latin-1 but for these, from 0x80 on. Node 20's own decoder gets them wrong. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const CHARACTER_OF_BYTE = Uint16Array.from({ length: 256 }, (_, byte) =>
	byte >= 0x80 && byte < 0xa0 ? WINDOWS_EXTRAS.charCodeAt(byte - 0x80) : byte,
);

function decodeWindows1252(bytes: Uint8Array): string {
	return new TextDecoder("utf-16le").decode(new Uint16Array(bytes).map((byte) => CHARACTER_OF_BYTE[byte] ?? byte));
}

function encodeWindows1252(text: string): Uint8Array | undefined {
	const bytes = new Uint8Array(text.length);
	for (let at = 0; at < text.length; at++) {
		const character = text.charCodeAt(at);
		const byte = character < 0x80 ? character : CHARACTER_OF_BYTE.indexOf(character);
		if (byte < 0) return undefined;
		bytes[at] = byte;
	}
	return bytes;
}
