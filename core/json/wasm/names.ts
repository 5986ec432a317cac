import { NOT_ASCII } from "../characters";
import { NAME_SHIFT } from "../tape-layout";
import { ENTRY_BYTES, entriesEnd, entryAfter } from "./output";
import { codeAt } from "./text";

/** From the `NameTable`, for the string that lies between these, with its quotes. */
declare function idOfName(start: usize, end: usize): i32;

// By hash, the start, length and id of the name that was met last. A rig repeats a few dozen names a million times.
let recents: usize = 0;
const RECENT_COUNT: usize = 2048;
const RECENT_LENGTH = 4;
const RECENT_ID = 8;
const RECENT_BYTES: usize = 12;

// By the low bits of an id, the number of the last object that had a member of that name.
let owners: usize = 0;
let objectCount = 0;
const OWNER_COUNT: usize = 0x4000;

/** Gives the end of their room. */
export function placeNames(address: usize): usize {
	recents = address;
	owners = recents + RECENT_COUNT * RECENT_BYTES;
	return owners + 4 * OWNER_COUNT;
}

export function forgetNames(): void {
	memory.fill(recents, 0, RECENT_COUNT * RECENT_BYTES + 4 * OWNER_COUNT);
	objectCount = 0;
}

export function nameId(start: usize, end: usize): i32 {
	let hash: usize = 0;
	let bits = 0;
	for (let at = start + 1; at < end - 1; at++) {
		const code = codeAt(at);
		hash = hash * 31 + code;
		bits |= code;
	}
	const recent = recents + (hash & (RECENT_COUNT - 1)) * RECENT_BYTES;
	// The bytes do not tell the characters outside ASCII apart.
	const mayBeRecent = !(bits & NOT_ASCII) && load<usize>(recent, RECENT_LENGTH) === end - start;
	if (mayBeRecent && isSame(load<usize>(recent), start, end)) return load<i32>(recent, RECENT_ID);
	const id = idOfName(start, end);
	store<usize>(recent, start);
	store<usize>(recent, end - start, RECENT_LENGTH);
	store<i32>(recent, id, RECENT_ID);
	return id;
}

function isSame(other: usize, start: usize, end: usize): bool {
	let at = start + 1;
	while (at < end && codeAt(at) === codeAt(other + at - start)) at++;
	return at === end;
}

/** Of the object whose members are the last entries. It may err towards true only in a text with over 16,384 names. */
export function mayRepeatNames(object: usize): bool {
	objectCount++;
	for (let member = object + ENTRY_BYTES; member < entriesEnd; member = entryAfter(member)) {
		const owner = owners + 4 * (usize(load<u32>(member) >> NAME_SHIFT) & (OWNER_COUNT - 1));
		if (load<i32>(owner) === objectCount) return true;
		store<i32>(owner, objectCount);
	}
	return false;
}
