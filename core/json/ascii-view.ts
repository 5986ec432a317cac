import { isSpace } from "./characters";

/** What `asciiView` puts after the last character. */
const PAST_END = 0;
/** What it puts for every character outside ASCII. */
export const NOT_ASCII = 0x80;

/**
 * The text as one byte for each UTF-16 unit, which the scanner reads twice as fast as the string. The byte after the
 * end stops every loop, so none needs to check the length.
 */
export function asciiView(text: string): Uint8Array {
	const bytes = new Uint8Array(text.length + 2);
	const encoder = new TextEncoder();
	for (let start = 0; start < text.length; start += BLOCK) {
		const block = text.slice(start, start + BLOCK);
		if (encoder.encodeInto(block, bytes.subarray(start, start + block.length)).read === block.length) continue;
		for (let at = 0; at < block.length; at++) bytes[start + at] = Math.min(block.charCodeAt(at), NOT_ASCII);
	}
	return bytes;
}

export function byteAt(bytes: Uint8Array, at: number): number {
	return bytes[at] ?? PAST_END;
}

export function skipSpaceBytes(bytes: Uint8Array, from: number): number {
	let at = from;
	while (isSpace(byteAt(bytes, at))) at++;
	return at;
}

const BLOCK = 65_536;

/** Node and the browsers both have it, but it is not part of the language. */
declare const TextEncoder: new () => { encodeInto(text: string, target: Uint8Array): { readonly read: number } };
