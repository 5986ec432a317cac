import { ARRAY, END, EXTENT, KIND_MASK, START, STRIDE } from "../tape-layout";
import { NOT_PLAIN } from "./text";

// What is to be appended to the tape. The numbers always fit, and the entries do for as dense a text as a minified export. A
// container that needs more counts as not plain, and so is taken a child at a time.
// Growing the memory would set off a full collection each time.

export const ENTRY_BYTES: usize = 4 * STRIDE;

export let numbersStart: usize = 0;
export let numbersEnd: usize = 0;
export let entriesStart: usize = 0;
export let entriesEnd: usize = 0;
let roomEnd: usize = 0;
/** How many of each the tape has already. */
let firstNumber = 0;
let firstEntry = 0;

/** Gives the end of its room. */
export function placeOutput(address: usize, textLength: usize): usize {
	numbersStart = address;
	entriesStart = numbersStart + 4 * (textLength / 2 + 2);
	roomEnd = entriesStart + 2 * textLength + 64 * ENTRY_BYTES;
	return roomEnd;
}

export function startOutput(tapeEntries: i32, tapeNumbers: i32): void {
	firstEntry = tapeEntries;
	firstNumber = tapeNumbers;
	entriesEnd = entriesStart;
	numbersEnd = numbersStart;
}

/** Gives `end`, or `NOT_PLAIN` when there is no room. */
export function pushEntry(head: i32, start: usize, end: usize, extent: i32): usize {
	const entry = entriesEnd;
	if (entry + ENTRY_BYTES > roomEnd) return NOT_PLAIN;
	entriesEnd = entry + ENTRY_BYTES;
	store<i32>(entry, head);
	store<usize>(entry, start, 4 * START);
	store<usize>(entry, end, 4 * END);
	store<i32>(entry, extent, 4 * EXTENT);
	return end;
}

/** Ends a container, whose descendants are the entries pushed since. */
export function closeEntry(entry: usize, end: usize): void {
	store<usize>(entry, end, 4 * END);
	store<i32>(entry, firstEntry + i32((entriesEnd - entriesStart) / ENTRY_BYTES), 4 * EXTENT);
}

/** The entry after this one and all its descendants. */
export function entryAfter(entry: usize): usize {
	if ((load<i32>(entry) & KIND_MASK) > ARRAY) return entry + ENTRY_BYTES;
	return entriesStart + usize(load<i32>(entry, 4 * EXTENT) - firstEntry) * ENTRY_BYTES;
}

/** Notes the `count`th number of an array that may yet turn out to hold something else. */
export function setNumber(count: i32, packed: i32): void {
	store<i32>(numbersEnd + 4 * count, packed);
}

/** Gives their place in the tape. */
export function keepNumbers(count: i32): i32 {
	const first = numbersEnd;
	store<i32>(first, count);
	numbersEnd += 4 * (count + 1);
	return firstNumber + i32((first - numbersStart) / 4);
}
