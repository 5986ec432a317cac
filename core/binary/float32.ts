import { DOT, LOWER_E, MINUS, ZERO } from "../json/characters";

/** The number with the fewest digits that `fits`, of those that `value` rounds to. */
export function shortest(value: number, fits: (candidate: number) => boolean): number {
	for (let digits = 1; digits < 17; digits++) {
		const candidate = Number(value.toPrecision(digits));
		if (fits(candidate)) return candidate;
	}
	return value;
}

/** The number with the fewest digits that gives the same float32. */
export function shortestFloat32(value: number): number {
	const float = Math.fround(value);
	return shortest(float, (candidate) => Math.fround(candidate) === float);
}

/** The most bytes that `printFloat32` touches. */
export const FLOAT_ROOM = 32;

/**
 * Writes a finite float32 in ASCII, as `shortestFloat32` gives it, and returns where it ends. -0 keeps its sign.
 *
 * The float is scaled by the power of ten that makes the gap between it and its neighbours 1 to 10 wide. That gap then
 * holds at most one multiple of ten, which is the shortest form; failing that, the nearest whole number is. The digits
 * are written four at a time, with few branches: a rig's floats are too varied for a processor to predict.
 */
export function printFloat32(value: number, out: DataView, start: number): number {
	FLOAT[0] = value;
	const bits = BITS[0] ?? 0;
	out.setUint8(start, MINUS);
	let at = start + (bits >>> 31);
	const size = Math.abs(value);
	if (size >= 10_000) return printSlowly(size, out, at);
	const whole = size | 0;
	const length = 1 + +(whole > 9) + +(whole > 99) + +(whole > 999);
	out.setInt32(at, (FOUR_DIGITS[whole] ?? 0) << (32 - 8 * length));
	if (whole === size) return at + length;

	const decimals = DECIMALS[(bits >>> 23) & 0xff] ?? 0;
	if (decimals > MOST_DECIMALS) return printTiny(size, decimals, out, at);
	const scale = POWERS[decimals] ?? 1;
	const digits = digitsOf(size, scale);
	if (digits < 0) return printSlowly(size, out, at);
	at += length;
	return printFraction(digits - whole * scale, decimals, out, at);
}

/** The shortest form times `scale`, or -1: the gap below a power of two is half as wide, and may hold no whole number. */
function digitsOf(size: number, scale: number): number {
	const scaled = size * scale;
	const tens = ((scaled * 0.1 + 0.5) | 0) * 10;
	const ones = (scaled + 0.5) | 0;
	const digits = ones + (tens - ones) * +(Math.fround(tens / scale) === size);
	return Math.fround(digits / scale) === size ? digits : -1;
}

/** The point and the digits after it, up to the last that is not 0. */
function printFraction(fraction: number, decimals: number, out: DataView, at: number): number {
	const padded = fraction * (POWERS[MOST_DECIMALS - decimals] ?? 1);
	const high = (padded / 1e8) | 0;
	const rest = (padded - high * 1e8) | 0;
	const middle = (rest / 10_000) | 0;
	const low = rest - middle * 10_000;
	out.setUint8(at, DOT);
	out.setInt32(at + 1, FOUR_DIGITS[high] ?? 0);
	out.setInt32(at + 5, FOUR_DIGITS[middle] ?? 0);
	out.setInt32(at + 9, FOUR_DIGITS[low] ?? 0);
	const inMiddle = (4 + (DIGITS_KEPT[middle] ?? 0)) * +(middle > 0);
	const inLow = (8 + (DIGITS_KEPT[low] ?? 0)) * +(low > 0);
	return at + 1 + Math.max(DIGITS_KEPT[high] ?? 0, inMiddle, inLow);
}

/** With an exponent, as in 1.5e-7. The editor's sums leave many such in deform keys. */
function printTiny(size: number, decimals: number, out: DataView, start: number): number {
	const digits = decimals < POWERS.length ? digitsOf(size, POWERS[decimals] ?? 1) : -1;
	if (digits < 0) return printSlowly(size, out, start);
	const places = 6 + +(digits >= 1e7) + +(digits >= 1e8);
	const unit = POWERS[places] ?? 1;
	const first = (digits / unit) | 0;
	out.setUint8(start, ZERO + first);
	const at = digits === first * unit ? start + 1 : printFraction(digits - first * unit, places, out, start + 1);
	const exponent = decimals - places;
	const length = 1 + +(exponent > 9);
	out.setUint16(at, (LOWER_E << 8) | MINUS);
	out.setInt32(at + 2, (FOUR_DIGITS[exponent] ?? 0) << (32 - 8 * length));
	return at + 2 + length;
}

function printSlowly(size: number, out: DataView, at: number): number {
	const text = String(shortestFloat32(size)).replace("+", "");
	for (let index = 0; index < text.length; index++) out.setUint8(at + index, text.charCodeAt(index));
	return at + text.length;
}

const MOST_DECIMALS = 12;
const FLOAT = new Float32Array(1);
const BITS = new Int32Array(FLOAT.buffer);
/** Those that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** By a float's exponent: the decimal place whose unit is the largest that the gap between floats can hold. */
const DECIMALS = Int8Array.from({ length: 256 }, (_, exponent) => Math.ceil((150 - exponent) * Math.log10(2)));
/** "0000" to "9999" in ASCII, and how many of the four come before the zeros at the end. */
const FOUR_DIGITS = new Int32Array(10_000).fill(0x30303030, 0, 1);
const DIGITS_KEPT = new Uint8Array(10_000);
for (let number = 1; number < 10_000; number++) {
	const [tens, ones] = [(number / 10) | 0, number % 10];
	FOUR_DIGITS[number] = ((FOUR_DIGITS[tens] ?? 0) << 8) | (ZERO + ones);
	DIGITS_KEPT[number] = ones > 0 ? 4 : (DIGITS_KEPT[tens] ?? 0) - 1;
}
