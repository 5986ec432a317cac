import { DOT, LOWER_CASE, LOWER_E, MINUS, PLUS, ZERO } from "../characters";
import { DIGITS_SHIFT, LARGE, MOST_DECIMALS, NOT_PACKED } from "../tape-layout";
import { codeAt, isDigit, NOT_PLAIN } from "./text";

/** Of the number that was scanned last: its value for the tape, and `LARGE` if it may reach 1e9. */
export let packed: i32 = NOT_PACKED;
export let numberFlags: i32 = 0;

/** The end of the number at `start`. */
export function scanNumber(start: usize): usize {
	const isNegative = codeAt(start) === MINUS;
	const first = isNegative ? start + 1 : start;
	let at = first;
	let digits = 0;
	for (; isDigit(codeAt(at)); at++) digits = digits * 10 + codeAt(at) - ZERO;
	const wholeDigits = i32(at - first);
	if (wholeDigits === 0 || (wholeDigits > 1 && codeAt(first) === ZERO)) return NOT_PLAIN;
	numberFlags = wholeDigits > MOST_DIGITS ? LARGE : 0;

	let decimals = 0;
	if (codeAt(at) === DOT) {
		for (at++; isDigit(codeAt(at)); at++, decimals++) digits = digits * 10 + codeAt(at) - ZERO;
		if (decimals === 0) return NOT_PLAIN;
	}
	let fits = wholeDigits + decimals <= MOST_DIGITS && digits < 1 << (31 - DIGITS_SHIFT);

	// Exports write numbers such as 3.0E-5 for the vertices that a deform leaves where they are.
	if ((codeAt(at) | LOWER_CASE) === LOWER_E) {
		const isSmall = codeAt(++at) === MINUS;
		if (isSmall || codeAt(at) === PLUS) at++;
		const exponent = at;
		let power = 0;
		for (; isDigit(codeAt(at)); at++) power = power * 10 + codeAt(at) - ZERO;
		if (at === exponent) return NOT_PLAIN;
		if (!isSmall) numberFlags = LARGE;
		decimals += isSmall ? power : -power;
		fits = fits && i32(at - exponent) <= MOST_DIGITS && decimals >= 0;
	}

	packed =
		fits && decimals <= MOST_DECIMALS ? (digits << DIGITS_SHIFT) | ((decimals + 1) << 1) | i32(isNegative) : NOT_PACKED;
	return at;
}

/** More may overflow an int32. */
const MOST_DIGITS = 9;
