// A short number in one int32: its digits, then one more than how many are decimals, then its sign.

export const NOT_PACKED = 0;
/** More may overflow on their way here. */
export const MOST_PACKED_DIGITS = 9;

const DIGITS_SHIFT = 5;
const DIVISORS = Float64Array.of(Number.NaN, 1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8);

export function packDecimal(digits: number, decimals: number, isNegative: boolean): number {
	if (digits >= 1 << (31 - DIGITS_SHIFT)) return NOT_PACKED;
	return (digits << DIGITS_SHIFT) | ((decimals + 1) << 1) | (isNegative ? 1 : 0);
}

/** Both operands are exact, so the one division rounds as `JSON.parse` does. */
export function unpackDecimal(packed: number): number {
	const size = (packed >> DIGITS_SHIFT) / (DIVISORS[(packed >> 1) & 15] ?? Number.NaN);
	return packed & 1 ? -size : size;
}
