import { COMMA, DOT, LOWER_E, MINUS, SPACE, ZERO } from "../json/characters";
import { shortestFloat32 } from "./float32";

/** The most bytes that printing one float touches. */
export const FLOAT_ROOM = 32;

/**
 * Writes finite floats in ASCII, each as `shortestFloat32` gives it and followed by ", ". -0 keeps its sign. `bits` is a
 * view of the same memory as `floats`. Returns where the text ends.
 *
 * A float is scaled by the power of ten that makes the gap between it and its neighbours 1 to 10 wide. That gap then
 * holds at most one multiple of ten, which is the shortest form; failing that, the nearest whole number is. Digits are
 * written four at a time and with few branches, since a rig's floats are too varied for a processor to predict.
 */
export function printFloats(
	floats: Float32Array,
	bits: Int32Array,
	from: number,
	to: number,
	out: DataView,
	start: number,
): number {
	const fourDigits = FOUR_DIGITS;
	const byExponent = BY_EXPONENT;
	let at = start;
	for (let index = from; index < to; index++) {
		const pattern = bits[index] as number;
		const size = Math.abs(floats[index] as number);
		out.setUint8(at, MINUS);
		at += pattern >>> 31;
		const whole = size | 0;
		const row = (pattern >>> 21) & 0x3fc;
		const scale = byExponent[row] as number;
		if (scale === 0) at = printRare(size, out, at);
		else {
			const length = 1 + ((9 - whole) >>> 31) + ((99 - whole) >>> 31) + ((999 - whole) >>> 31);
			out.setInt32(at, (fourDigits[whole] as number) << (32 - 8 * length));
			at += length;
			if (whole !== size) {
				const scaled = (size - whole) * scale;
				const tens = ((scaled * 0.1 + 0.5) | 0) * 10;
				const ones = (scaled + 0.5) | 0;
				const tensFit = (Math.abs(tens - scaled) * (byExponent[row + 1] as number)) | 0;
				const digits = ones + ((tens - ones) & ((tensFit - 1) >> 31));
				at = printFraction(digits * (byExponent[row + 2] as number), out, at);
			}
		}
		out.setUint16(at, (COMMA << 8) | SPACE);
		at += 2;
	}
	return at;
}

/** The point, and twelve digits up to the last that is not 0. */
function printFraction(digits: number, out: DataView, at: number): number {
	const high = ((digits + 0.5) * 1e-8) | 0;
	const rest = (digits - high * 1e8) | 0;
	const middle = (rest / 10_000) | 0;
	const low = rest - middle * 10_000;
	const first = FOUR_DIGITS[high] as number;
	const second = FOUR_DIGITS[middle] as number;
	out.setUint8(at, DOT);
	out.setInt32(at + 1, first);
	out.setInt32(at + 5, second);
	if (low !== 0) {
		const third = FOUR_DIGITS[low] as number;
		out.setInt32(at + 9, third);
		return at + 9 + digitsKept(third);
	}
	const hasSecond = (0 - middle) >> 31;
	return at + 1 + (hasSecond & 4) + digitsKept((second & hasSecond) | (first & ~hasSecond));
}

/** How many of four digits come before the zeros at their end. Not all may be 0. */
function digitsKept(ascii: number): number {
	const values = ascii & 0x0f0f0f0f;
	return 1 + (Math.clz32(values & -values) >> 3);
}

function printRare(size: number, out: DataView, start: number): number {
	if (size === 0) {
		out.setUint8(start, ZERO);
		return start + 1;
	}
	return printTiny(size, out, start) ?? printSlowly(size, out, start);
}

/** With an exponent, as in 1.5e-7. The editor's sums leave many such in deform keys. */
function printTiny(size: number, out: DataView, start: number): number | undefined {
	const decimals = decimalsAt(Math.floor(Math.log2(size)));
	const scale = POWERS[decimals];
	if (size > 1 || scale === undefined) return undefined;
	const tens = Math.round((size * scale) / 10) * 10;
	const digits = Math.fround(tens / scale) === size ? tens : Math.round(size * scale);
	// The gap below a power of two is half as wide, and may hold neither.
	if (Math.fround(digits / scale) !== size) return undefined;
	const places = 6 + +(digits >= 1e7) + +(digits >= 1e8);
	const unit = POWERS[places] as number;
	const fraction = (digits % unit) * (POWERS[12 - places] as number);
	out.setUint8(start, ZERO + Math.floor(digits / unit));
	const at = fraction === 0 ? start + 1 : printFraction(fraction, out, start + 1);
	const exponent = decimals - places;
	const length = exponent > 9 ? 2 : 1;
	out.setUint16(at, (LOWER_E << 8) | MINUS);
	out.setInt32(at + 2, (FOUR_DIGITS[exponent] as number) << (32 - 8 * length));
	return at + 2 + length;
}

function printSlowly(size: number, out: DataView, at: number): number {
	const text = String(shortestFloat32(size)).replace("+", "");
	for (let index = 0; index < text.length; index++) out.setUint8(at + index, text.charCodeAt(index));
	return at + text.length;
}

/** The decimal place whose unit is the largest that fits between the floats from 2 to the power of `exponent`. */
function decimalsAt(exponent: number): number {
	return Math.ceil((23 - exponent) * Math.log10(2));
}

/** Those that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Four numbers for each exponent: the scale, one over half the scaled gap, and what pads the digits to twelve. */
const BY_EXPONENT = new Float64Array(4 * 256);
// Below these, scaling is not exact; above them, a float has more than four digits before its point.
for (let exponent = -16; exponent <= 12; exponent++) {
	const scale = POWERS[decimalsAt(exponent)] as number;
	BY_EXPONENT.set([scale, 2 ** (24 - exponent) / scale, 1e12 / scale], 4 * (exponent + 127));
}

/** "0000" to "9999" in ASCII. */
const FOUR_DIGITS = new Int32Array(10_000).fill(0x30303030, 0, 1);
for (let number = 1; number < 10_000; number++) {
	FOUR_DIGITS[number] = ((FOUR_DIGITS[(number / 10) | 0] as number) << 8) | (ZERO + (number % 10));
}
