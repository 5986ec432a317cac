import { codeAt, DOT, isDigit, LOWER_E, MINUS, PLUS, ZERO } from "./characters";

// These work out the values of numbers that are known to be well formed, exactly as `JSON.parse` does.

export function readNumber(text: string, start: number): number {
	return Number(text.slice(start, endOfNumber(text, start)));
}

/** The first `count` numbers of the array at `start`. */
export function readNumbers(text: string, start: number, count: number): number[] {
	const values: number[] = count <= BLANKS.length ? BLANKS.slice(0, count) : [];
	for (let index = 0, at = start; index < count; index++) {
		let code = text.charCodeAt(++at);
		// Only spaces and a comma lie between two numbers, and all of those come before the minus sign.
		while (code < MINUS) code = text.charCodeAt(++at);
		const first = at;
		const isNegative = code === MINUS;
		if (isNegative) code = text.charCodeAt(++at);
		let digits = 0;
		let divisor = 1;
		for (; isDigit(code); code = text.charCodeAt(++at)) digits = digits * 10 + (code - ZERO);
		if (code === DOT) {
			for (code = text.charCodeAt(++at); isDigit(code); code = text.charCodeAt(++at)) {
				digits = digits * 10 + (code - ZERO);
				divisor *= 10;
			}
		}
		let power = 0;
		if ((code | 0x20) === LOWER_E) {
			const end = endOfNumber(text, at);
			power = Number(text.slice(at + 1, end));
			at = end;
		}
		// Up to 15 digits, and up to 1e22, both operands are exact, so the one division rounds as a full parse would.
		if (power < 0) divisor *= POWERS_OF_TEN[-power] ?? Number.POSITIVE_INFINITY;
		const isExact = at - first <= 15 && power <= 0 && divisor <= 1e22;
		values[index] = isExact ? (isNegative ? -digits : digits) / divisor : readNumber(text, first);
	}
	return values;
}

/** `new Array(count)` may have holes, and so V8 boxes each number that is read from one. */
const BLANKS = Array.from({ length: 256 }, () => 0.5);

/** Exports write numbers such as 3.0E-5 for the vertices that a deform leaves where they are. */
const POWERS_OF_TEN = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9];

/** The end of the well-formed number that `from` is in. */
export function endOfNumber(text: string, from: number): number {
	for (let at = from; ; at++) {
		const code = codeAt(text, at);
		if (!isDigit(code) && code !== DOT && code !== MINUS && code !== PLUS && (code | 0x20) !== LOWER_E) return at;
	}
}
