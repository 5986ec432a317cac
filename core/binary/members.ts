import { parseColor } from "../base/color";
import { clamped } from "../base/numbers";
import { counted, quote } from "../base/wording";
import type { Names } from "./names";
import type { Transcoder } from "./transcoder";

// Each of these moves one member of the open object, and returns its value. `absent` is what a missing member means.

/** As an `absent`, for a member that the JSON always has. */
export const ALWAYS = Number.NaN;

/** As `flags`, in a version that has none. */
export const NO_FLAGS = -1;

export function float(io: Transcoder, name: string, absent: number, keeps = false): number {
	const value = finite(io, io.wire.float(floatIn(io, name, absent)));
	// -0 is kept, for the bytes to come back the same.
	if (keeps || value !== absent || (value === 0 && 1 / value !== 1 / absent)) io.sink?.float(name, value);
	return value;
}

/** A float that is there only if its bit is set, and is `unset` otherwise. */
export function floatIf(io: Transcoder, flags: number, mask: number, name: string, absent = 0, unset = absent): number {
	const wanted = floatIn(io, name, absent);
	const value = bit(io, flags, mask, wanted !== unset) ? finite(io, io.wire.float(wanted)) : unset;
	if (value !== absent) io.sink?.float(name, value);
	return value;
}

/** A mix with two bits: the one in `mask` says that it is not 0, and the next that it is not 1. */
export function mixIf(io: Transcoder, flags: number, mask: number): void {
	if (bit(io, flags, mask, (io.peek("mix")?.number ?? 1) !== 0)) floatIf(io, flags, mask << 1, "mix", 1);
	else {
		bit(io, flags, mask << 1, true);
		io.source?.take("mix");
		io.sink?.float("mix", 0);
	}
}

function floatIn(io: Transcoder, name: string, absent: number): number {
	return io.source?.float(name) ?? (Number.isNaN(absent) ? 0 : absent);
}

export function finite(io: Transcoder, value: number): number {
	return value - value === 0 ? value : io.fail(`a number is ${value}`);
}

/** An array of `count` floats. */
export function floats(io: Transcoder, name: string, count: number, values = io.source?.floats(name)): void {
	const { wire, sink } = io;
	wire.expect(count, 4);
	if (values && values.length !== count) {
		const outcome = values.length > count ? "the rest are left out" : "the rest are 0";
		io.source?.lose(
			`A binary holds ${counted(count, "number")} here, not ${values.length}; ${outcome}.`,
			io.peek(name),
		);
	}
	for (let index = 0; index < count; index++) {
		const value = finite(io, wire.float(values?.[index] ?? 0));
		sink?.push(value);
	}
	sink?.pushed(name);
}

/** The source's number, made whole and brought into the range that the binary has for it. */
export function wholeIn(io: Transcoder, name: string, absent: number, least = -(2 ** 31), most = 2 ** 31 - 1): number {
	const node = io.source?.take(name);
	const wanted = node?.number ?? (absent || 0);
	const value = clamped(Math.trunc(wanted), least, most);
	if (node && value !== wanted) {
		io.source?.lose(
			`${wanted} becomes ${value}: a binary holds a whole number from ${least} to ${most} here.`,
			node,
			name,
		);
	}
	return value;
}

export function putWhole(io: Transcoder, name: string, value: number, absent: number): number {
	if (value !== absent) io.sink?.literal(name, value);
	return value;
}

export function whole(io: Transcoder, name: string, absent: number): number {
	return putWhole(io, name, io.wire.varint(wholeIn(io, name, absent)), absent);
}

/** A whole number with its sign in the lowest bit, which keeps small negative ones short. */
export function signed(io: Transcoder, name: string, absent: number): number {
	const wanted = wholeIn(io, name, absent);
	const folded = io.wire.varint((wanted << 1) ^ (wanted >> 31));
	return putWhole(io, name, (folded >>> 1) ^ -(folded & 1), absent);
}

export function boolean(io: Transcoder, name: string, absent = false): boolean {
	return putBoolean(io, name, io.wire.byte(+booleanIn(io, name, absent)) !== 0, absent);
}

/** A boolean in a byte of flags. A set bit means true, unless it is `inverted`. */
export function flag(
	io: Transcoder,
	flags: number,
	mask: number,
	name: string,
	absent = false,
	inverted = false,
): void {
	putBoolean(io, name, bit(io, flags, mask, booleanIn(io, name, absent) !== inverted) !== inverted, absent);
}

/** A byte that is 1 or -1. */
export function bendDirection(io: Transcoder): void {
	putBoolean(io, "bendPositive", io.wire.byte(booleanIn(io, "bendPositive", true) ? 1 : -1) < 0x80, true);
}

function booleanIn(io: Transcoder, name: string, absent: boolean): boolean {
	return io.source?.take(name)?.boolean ?? absent;
}

function putBoolean(io: Transcoder, name: string, value: boolean, absent: boolean): boolean {
	if (value !== absent) io.sink?.literal(name, value);
	return value;
}

export function bit(io: Transcoder, flags: number, mask: number, isSet: boolean): boolean {
	return io.wire.bits(flags, mask, +isSet) !== 0;
}

export function text(io: Transcoder, name: string, absent: string | null = null): string | null {
	return putText(io, name, io.wire.string(io.source?.text(name) ?? absent), absent);
}

export function sharedText(io: Transcoder, name: string): string | null {
	return putText(io, name, io.shared(io.source?.text(name) ?? null), null);
}

export function putText(io: Transcoder, name: string, value: string | null, absent: string | null): string | null {
	if (value !== null && value !== absent) io.sink?.text(name, value);
	return value;
}

/** A member that names a part of the rig. */
export function reference(io: Transcoder, name: string, names: Names, absent = ""): string {
	const value = io.index(names, io.source?.take(name)?.string || absent);
	io.sink?.text(name, value);
	return value;
}

/** A member that lists parts of the rig. */
export function references(io: Transcoder, name: string, names: Names, keepsEmpty = false): string[] {
	const wanted = io.source?.take(name)?.items() ?? [];
	const values: string[] = [];
	io.sink?.open(name, "array");
	for (let index = 0, count = io.wire.count(wanted.length); index < count; index++) {
		const value = io.index(names, wanted[index]?.string ?? "");
		io.sink?.text(index, value);
		values.push(value);
	}
	io.sink?.close(keepsEmpty);
	return values;
}

/** One of `words`, in a byte of its own unless `move` puts it elsewhere. */
export function choice(
	io: Transcoder,
	name: string,
	words: readonly string[],
	absent: string,
	move = (index: number): number => io.wire.byte(index),
): string {
	const value = io.word(words, io.source?.take(name)?.string ?? absent, name, move);
	putText(io, name, value, absent);
	return value;
}

export const WHITE = 0xffffffff;

/** A colour with alpha, in four bytes. */
export function color(io: Transcoder, name: string, absent: number, keeps = false): void {
	const value = io.wire.int(colorIn(io, name) ?? absent) >>> 0;
	if (keeps || value !== absent) putColor(io, name, value, 4);
}

/** The source's colour, as 0xRRGGBBAA. */
export function colorIn(io: Transcoder, name: string): number | undefined {
	const node = io.source?.take(name);
	if (node?.string === undefined) return undefined;
	const parts = parseColor(node.string);
	if (!parts) io.source?.lose(`${quote(node.string)} is not a colour, and is left out.`, node, "colour");
	return parts?.reduce((packed, part) => packed * 256 + Math.round(part * 255), 0);
}

/** Puts the lowest bytes of `value`. */
export function putColor(io: Transcoder, name: string, value: number, byteCount: 3 | 4): void {
	let digits = "";
	for (let shift = 8 * byteCount - 8; shift >= 0; shift -= 8) digits += HEX[(value >>> shift) & 0xff];
	io.sink?.text(name, digits);
}

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));
