import {
	BACKSLASH,
	LOWER_A,
	LOWER_B,
	LOWER_CASE,
	LOWER_F,
	LOWER_N,
	LOWER_R,
	LOWER_T,
	LOWER_U,
	QUOTE,
	SLASH,
	SPACE,
} from "../characters";
import { ESCAPED } from "../tape-layout";
import { codeAt, isDigit, NOT_PLAIN } from "./text";

/** Of the string that was scanned last: `ESCAPED` if it has an escape. */
export let stringFlags: i32 = 0;

/** The end of the string at `start`. */
export function scanString(start: usize): usize {
	stringFlags = 0;
	let at = start + 1;
	for (let code = codeAt(at); code !== QUOTE; code = codeAt(++at)) {
		if (code < SPACE) return NOT_PLAIN;
		if (code !== BACKSLASH) continue;
		if (!isEscape(++at)) return NOT_PLAIN;
		stringFlags = ESCAPED;
	}
	return at + 1;
}

function isEscape(at: usize): bool {
	const code = codeAt(at);
	if (code === LOWER_U) return isHex(at + 1) && isHex(at + 2) && isHex(at + 3) && isHex(at + 4);
	const isControl = code === LOWER_B || code === LOWER_F || code === LOWER_N || code === LOWER_R || code === LOWER_T;
	return isControl || code === QUOTE || code === BACKSLASH || code === SLASH;
}

function isHex(at: usize): bool {
	const lower = codeAt(at) | LOWER_CASE;
	return isDigit(codeAt(at)) || (lower >= LOWER_A && lower <= LOWER_F);
}
