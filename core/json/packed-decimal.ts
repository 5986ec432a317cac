import { DIGITS_SHIFT, NOT_PACKED } from "./tape-layout";

/** By the bits below the digits. */
const DIVISORS = Float64Array.from({ length: 2 ** DIGITS_SHIFT }, (_, bits) =>
	Number(`${bits & 1 ? "-" : ""}1e${(bits >> 1) - 1}`),
);

/** Both operands are exact, so the one division rounds as `JSON.parse` does. */
export function unpackDecimal(packed: number): number {
	return (packed >> DIGITS_SHIFT) / (DIVISORS[packed & 31] ?? Number.NaN);
}

/** The same for `count` of them. Undefined when one is not packed. */
export function unpackDecimals(cells: Int32Array, first: number, count: number): number[] | undefined {
	const values = count <= BLANKS.length ? BLANKS.slice(0, count) : [];
	for (let index = 0; index < count; index++) {
		const packed = cells[first + index] ?? NOT_PACKED;
		if (packed === NOT_PACKED) return undefined;
		values[index] = (packed >> DIGITS_SHIFT) / (DIVISORS[packed & 31] ?? Number.NaN);
	}
	return values;
}

/** `new Array(count)` may have holes, and so V8 boxes each number that is read from one. */
const BLANKS = Array.from({ length: 1024 }, () => 0.5);
