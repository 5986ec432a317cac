import { CARRIAGE_RETURN, LINE_FEED, SPACE, TAB, ZERO } from "../characters";

// The text lies at the start of the memory, one byte for each UTF-16 unit, so a position is an address. A zero follows it,
// which stops every loop.

/** What stands for the end of something that is not plain JSON. */
export const NOT_PLAIN: usize = 0;

export function codeAt(at: usize): i32 {
	return load<u8>(at);
}

export function isDigit(code: i32): bool {
	return u32(code - ZERO) <= 9;
}

export function skipSpaces(from: usize): usize {
	let at = from;
	for (let code = codeAt(at); code <= SPACE; code = codeAt(++at)) {
		if (code !== TAB && code !== SPACE && code !== LINE_FEED && code !== CARRIAGE_RETURN) break;
	}
	return at;
}
