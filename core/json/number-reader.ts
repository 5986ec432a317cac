import { codeAt, DOT, isDigit, LOWER_E, MINUS, PLUS, ZERO } from "./characters";

/** Works out the values of numbers that are known to be well formed, exactly as `JSON.parse` does. */
export class NumberReader {
	private at = 0;

	one(text: string, start: number): number {
		let at = start;
		let code = text.charCodeAt(at);
		const negative = code === MINUS;
		if (negative) code = text.charCodeAt(++at);
		let digits = 0;
		let divisor = 1;
		for (; isDigit(code); code = codeAt(text, ++at)) digits = digits * 10 + (code - ZERO);
		if (code === DOT) {
			for (code = codeAt(text, ++at); isDigit(code); code = codeAt(text, ++at)) {
				digits = digits * 10 + (code - ZERO);
				divisor *= 10;
			}
		}
		// Up to 15 digits, both operands are exact, so the one division rounds as a full parse would.
		if ((code | 0x20) !== LOWER_E && at - start <= 15) {
			this.at = at;
			return (negative ? -digits : digits) / divisor;
		}
		this.at = endOfNumber(text, at);
		return Number(text.slice(start, this.at));
	}

	/** The first `count` numbers of the array at `start`. */
	many(text: string, start: number, count: number): number[] {
		const values = new Array<number>(count);
		this.at = start;
		for (let index = 0; index < count; index++) {
			let next = this.at + 1;
			// Only spaces and a comma lie between two numbers, and all of those come before the minus sign.
			while (text.charCodeAt(next) < MINUS) next++;
			values[index] = this.one(text, next);
		}
		return values;
	}
}

/** The end of the well-formed number that `from` is in. */
export function endOfNumber(text: string, from: number): number {
	for (let at = from; ; at++) {
		const code = codeAt(text, at);
		if (!isDigit(code) && code !== DOT && code !== MINUS && code !== PLUS && (code | 0x20) !== LOWER_E) return at;
	}
}
