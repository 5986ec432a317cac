import { CARRIAGE_RETURN, LINE_FEED, NOT_ASCII, PAST_END, SPACE, TAB } from "./characters";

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

export function skipSpaceBytes(bytes: Uint8Array, from: number): number {
	for (let at = from; ; at++) {
		const code = bytes[at] ?? PAST_END;
		if (code > SPACE || (code !== SPACE && code !== TAB && code !== LINE_FEED && code !== CARRIAGE_RETURN)) return at;
	}
}

const BLOCK = 65_536;

/** Node and the browsers both have it, but it is not part of the language. */
declare const TextEncoder: new () => { encodeInto(text: string, target: Uint8Array): { readonly read: number } };
