import { shortestFloat32 } from "../base/float32";
import { COMMA, DOT, LOWER_E, MINUS, SPACE, ZERO } from "../json/characters";

/** The most bytes that printing one float touches. */
export const FLOAT_ROOM = 32;

/**
 * Writes finite floats in ASCII, each as `shortestFloat32` gives it and followed by ", ". -0 keeps its sign. `bits` is a
 * view of the same memory as `floats`. Returns where the text ends.
 *
 * A float is scaled by the power of ten that makes the gap between it and its neighbours 1 to 10 wide. That gap then
 * holds at most one multiple of ten, which is the shortest form; failing that, the nearest whole number is. Digits are
 * written four at a time and with few branches, since a rig's floats are too varied for a processor to predict. Each
 * `| 0` spares a check for overflow.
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
	const least = LEAST_EXPONENT;
	const most = MOST_EXPONENT;
	const leastOfEight = LEAST_WITH_EIGHT_DECIMALS;
	let at = start | 0;
	for (let index = from; index < to; index++) {
		const pattern = bits[index] as number;
		const size = Math.abs(floats[index] as number);
		out.setUint8(at, MINUS);
		at = (at - (pattern >> 31)) | 0;
		const whole = size | 0;
		const exponent = ((pattern >>> 23) & 0xff) - 127;
		if ((exponent < least && size !== 0) || exponent > most)
			at = printTiny(size, out, at) ?? printSlowly(size, out, at);
		else {
			const length = (1 - ((9 - whole) >> 31) - ((99 - whole) >> 31) - ((999 - whole) >> 31)) | 0;
			out.setInt32(at, (fourDigits[whole] as number) << -(length << 3));
			at = (at + length) | 0;
			if (whole !== size) {
				const row = (exponent - least) << 2;
				const scaled = (size - whole) * (byExponent[row] as number);
				const ones = (scaled + 0.5) | 0;
				const tens = Math.imul((scaled * 0.1 + 0.5) | 0, 10);
				const gapsAway = (Math.abs(tens - scaled) * (byExponent[row + 1] as number)) | 0;
				const digits = ((ones + ((tens - ones) & ((gapsAway - 1) >> 31))) | 0) * (byExponent[row + 2] as number);
				at = exponent >= leastOfEight ? printEight(digits | 0, out, at) : printTwelve(digits, out, at);
			}
		}
		out.setUint16(at, (COMMA << 8) | SPACE);
		at = (at + 2) | 0;
	}
	return at;
}

/** The point, and eight digits up to the last that is not 0. */
function printEight(digits: number, out: DataView, at: number): number {
	const high = (digits / 10_000) | 0;
	const low = (digits - Math.imul(high, 10_000)) | 0;
	const fourDigits = FOUR_DIGITS;
	const first = fourDigits[high] as number;
	const second = fourDigits[low] as number;
	out.setUint8(at, DOT);
	out.setInt32((at + 1) | 0, first);
	out.setInt32((at + 5) | 0, second);
	const hasSecond = (0 - low) >> 31;
	return (at + 1 + (hasSecond & 4) + digitsKept((second & hasSecond) | (first & ~hasSecond))) | 0;
}

/** The same for twelve digits. */
function printTwelve(digits: number, out: DataView, at: number): number {
	const high = ((digits + 0.5) * 1e-4) | 0;
	const low = (digits - high * 1e4) | 0;
	const end = printEight(high, out, at);
	if (low === 0) return end;
	const third = FOUR_DIGITS[low] as number;
	out.setInt32(at + 9, third);
	return at + 9 + digitsKept(third);
}

/** How many of four digits come before the zeros at their end. Not all may be 0. */
function digitsKept(ascii: number): number {
	const values = ascii & 0x0f0f0f0f;
	return 1 + (Math.clz32(values & -values) >> 3);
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
	const at = fraction === 0 ? start + 1 : printTwelve(fraction, out, start + 1);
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

// Below these, scaling is not exact; above them, a float may have more than four digits before its point.
const LEAST_EXPONENT = -16;
const MOST_EXPONENT = 12;
const LEAST_WITH_EIGHT_DECIMALS = -3;

/** A row of four for each exponent: the scale, one over half the scaled gap, and what pads the digits to 8 or 12. */
const BY_EXPONENT = new Float64Array(4 * (MOST_EXPONENT - LEAST_EXPONENT + 1));
for (let exponent = LEAST_EXPONENT; exponent <= MOST_EXPONENT; exponent++) {
	const scale = POWERS[decimalsAt(exponent)] as number;
	BY_EXPONENT.set(
		[scale, 2 ** (24 - exponent) / scale, (exponent >= LEAST_WITH_EIGHT_DECIMALS ? 1e8 : 1e12) / scale],
		4 * (exponent - LEAST_EXPONENT),
	);
}

/** "0000" to "9999" in ASCII. */
const FOUR_DIGITS = new Int32Array(10_000).fill(0x30303030, 0, 1);
for (let number = 1; number < 10_000; number++) {
	FOUR_DIGITS[number] = ((FOUR_DIGITS[(number / 10) | 0] as number) << 8) | (ZERO + (number % 10));
}
