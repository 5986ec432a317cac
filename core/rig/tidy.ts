import { rounded } from "../base/numbers";

/** Fewer would show: a hand that moves 2,000 units a second is 0.1 off when its time is cut to four decimals. */
const DECIMALS = 6;

/** A computed number, without the digits that no pose depends on. */
export function tidy(value: number): number {
	return rounded(value, DECIMALS);
}

/** The shortest number that a runtime reads as the same float32, so that a key is in force at just the time meant. */
export function tidyTime(seconds: number): number {
	const wanted = Math.fround(seconds);
	// Sums are many times quicker than printing, and exact while the powers of ten are.
	if (Math.abs(seconds) >= 1e-6 && Math.abs(seconds) < 1e6) {
		for (let scale = 1; scale <= 1e15; scale *= 10) {
			const shortened = Math.round(seconds * scale) / scale;
			if (Math.fround(shortened) === wanted) return shortened;
		}
	}
	for (let digits = 1; digits < FLOAT32_DIGITS; digits++) {
		const shortened = Number(seconds.toPrecision(digits));
		if (Math.fround(shortened) === wanted) return shortened;
	}
	return Number(seconds.toPrecision(FLOAT32_DIGITS));
}

const FLOAT32_DIGITS = 9;
