// The scanner of plain JSON, in AssemblyScript. `../plain-scanner.ts` runs it, and `npm run generate` compiles it.
// Each `scan…` function gives the end of what it took, or `NOT_PLAIN`. V8 inlines no WebAssembly, so the busiest calls ask for it.

import {
	CLOSE_CURLY,
	CLOSE_SQUARE,
	COLON,
	COMMA,
	LOWER_A,
	LOWER_E,
	LOWER_N,
	OPEN_CURLY,
	OPEN_SQUARE,
	QUOTE,
} from "../characters";
import { ARRAY, BOOLEAN, MAX_DEPTH, NAME_SHIFT, NO_NAME, NULL, NUMBER, NUMBERS, OBJECT, STRING } from "../tape-layout";
import { forgetNames, mayRepeatNames, nameId, placeNames } from "./names";
import { numberFlags, packed, scanNumber } from "./numbers";
import { closeEntry, entriesEnd, keepNumbers, placeOutput, pushEntry, setNumber, startOutput } from "./output";
import { scanString, stringFlags } from "./strings";
import { codeAt, NOT_PLAIN, skipSpaces } from "./text";

export { entriesEnd, entriesStart, numbersEnd, numbersStart } from "./output";

/** By depth, the container that was last found not to be plain. Trying it again would scan a text once for each level. */
let failures: usize = 0;

const PAGE_BYTES: usize = 0x10000;

/** Makes room for a text, which the caller then writes. */
export function prepare(textLength: usize): void {
	failures = (textLength + 8) & ~3;
	const end = placeOutput(placeNames(failures + 4 * MAX_DEPTH), textLength);
	const pages = i32(end / PAGE_BYTES) + 1 - memory.size();
	if (pages > 0) memory.grow(pages);
	// If the memory could not grow, this throws.
	store<u8>(end, 0);
	forgetNames();
	memory.fill(failures, 0xff, 4 * MAX_DEPTH);
	store<u8>(textLength, 0);
}

/** Scans the container at `start`, inside `depth` others, for a tape with so many entries and numbers. */
export function scan(head: i32, start: usize, depth: i32, entries: i32, numbers: i32): usize {
	startOutput(entries, numbers);
	return scanContainer(head, start, depth);
}

function scanContainer(head: i32, start: usize, depth: i32): usize {
	const isObject = codeAt(start) === OPEN_CURLY;
	let end = isObject ? NOT_PLAIN : scanNumbers(head, start);
	if (end !== NOT_PLAIN || depth >= MAX_DEPTH || load<usize>(failures + 4 * depth) === start) return end;
	const entry = entriesEnd;
	end = pushEntry(head | (isObject ? OBJECT : ARRAY), start, start + 1, 0);
	if (end !== NOT_PLAIN) end = isObject ? scanMembers(start, depth + 1) : scanItems(start, depth + 1);
	if (end !== NOT_PLAIN && !(isObject && mayRepeatNames(entry))) {
		closeEntry(entry, end);
		return end;
	}
	store<usize>(failures + 4 * depth, start);
	return NOT_PLAIN;
}

function scanNumbers(head: i32, start: usize): usize {
	let flags = 0;
	let count = 0;
	let at = start;
	do {
		at = inline.always(scanNumber(skipSpaces(at + 1)));
		if (at === NOT_PLAIN) return NOT_PLAIN;
		setNumber(++count, packed);
		flags |= numberFlags;
		at = skipSpaces(at);
	} while (codeAt(at) === COMMA);
	if (codeAt(at) !== CLOSE_SQUARE) return NOT_PLAIN;
	return pushEntry(head | NUMBERS | flags, start, at + 1, keepNumbers(count));
}

function scanMembers(start: usize, depth: i32): usize {
	let at = skipSpaces(start + 1);
	if (codeAt(at) === CLOSE_CURLY) return at + 1;
	while (codeAt(at) === QUOTE) {
		const nameEnd = inline.always(scanString(at));
		if (nameEnd === NOT_PLAIN) break;
		const colon = skipSpaces(nameEnd);
		if (codeAt(colon) !== COLON) break;
		const end = inline.always(scanValue(nameId(at, nameEnd) << NAME_SHIFT, skipSpaces(colon + 1), depth));
		if (end === NOT_PLAIN) break;
		at = skipSpaces(end);
		if (codeAt(at) === CLOSE_CURLY) return at + 1;
		if (codeAt(at) !== COMMA) break;
		at = skipSpaces(at + 1);
	}
	return NOT_PLAIN;
}

function scanItems(start: usize, depth: i32): usize {
	let at = skipSpaces(start + 1);
	if (codeAt(at) === CLOSE_SQUARE) return at + 1;
	let end = scanValue(NO_NAME, at, depth);
	while (end !== NOT_PLAIN) {
		at = skipSpaces(end);
		if (codeAt(at) === CLOSE_SQUARE) return at + 1;
		if (codeAt(at) !== COMMA) break;
		end = scanValue(NO_NAME, skipSpaces(at + 1), depth);
	}
	return NOT_PLAIN;
}

function scanValue(head: i32, start: usize, depth: i32): usize {
	const code = codeAt(start);
	if (code === OPEN_CURLY || code === OPEN_SQUARE) return scanContainer(head, start, depth);
	if (code === QUOTE) {
		const end = scanString(start);
		return pushEntry(head | STRING | stringFlags, start, end, 0);
	}
	if (code >= LOWER_A) return pushEntry(head | (code === LOWER_N ? NULL : BOOLEAN), start, scanWord(start), 0);
	const end = scanNumber(start);
	return pushEntry(head | NUMBER | numberFlags, start, end, packed);
}

function scanWord(start: usize): usize {
	const letters = load<u32>(start);
	if (letters === LETTERS_TRUE || letters === LETTERS_NULL) return start + 4;
	return letters === LETTERS_FALS && codeAt(start + 4) === LOWER_E ? start + 5 : NOT_PLAIN;
}

// Four letters each, as they lie in memory.
const LETTERS_TRUE: u32 = 0x65757274;
const LETTERS_FALS: u32 = 0x736c6166;
const LETTERS_NULL: u32 = 0x6c6c756e;
