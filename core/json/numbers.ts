import { CLOSE_SQUARE, COMMA, codeAt, DOT, isDigit, LOWER_E, MINUS, PLUS, skipSpaces, ZERO } from "./characters";

/** Finds where numbers end without working out their values, which most checks never need. */
export class NumberScanner {
	/** Whether a number passed since this was last cleared may reach 1e9. */
	large = false;
	/** How many numbers the last array held. */
	count = 0;

	constructor(private readonly text: string) {}

	/** The end of the JSON number at `start`, or -1. */
	number(start: number): number {
		const { text } = this;
		let at = start;
		let code = codeAt(text, at);
		if (code === MINUS) code = codeAt(text, ++at);
		if (code === ZERO) code = codeAt(text, ++at);
		else {
			const first = at;
			while (isDigit(code)) code = codeAt(text, ++at);
			if (at === first) return -1;
			if (at - first > 9) this.large = true;
		}
		if (code === DOT) {
			const first = ++at;
			for (code = codeAt(text, at); isDigit(code); ) code = codeAt(text, ++at);
			if (at === first) return -1;
		}
		return (code | 0x20) === LOWER_E ? this.exponent(at + 1) : at;
	}

	/** The end of the array at `start` if it holds numbers and nothing else, or -1. */
	array(start: number): number {
		const { text } = this;
		let at = start;
		for (let count = 1; ; count++) {
			at = this.number(skipSpaces(text, at + 1));
			if (at < 0) return -1;
			if (codeAt(text, at) === COMMA) continue;
			at = skipSpaces(text, at);
			if (codeAt(text, at) === COMMA) continue;
			this.count = count;
			return codeAt(text, at) === CLOSE_SQUARE ? at + 1 : -1;
		}
	}

	private exponent(start: number): number {
		const sign = codeAt(this.text, start);
		const first = sign === PLUS || sign === MINUS ? start + 1 : start;
		let at = first;
		while (isDigit(codeAt(this.text, at))) at++;
		if (sign !== MINUS) this.large = true;
		return at === first ? -1 : at;
	}
}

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
		this.at = new NumberScanner(text).number(start);
		return Number(text.slice(start, this.at));
	}

	/** The first `count` numbers of the array at `start`. */
	many(text: string, start: number, count: number): number[] {
		const values = new Array<number>(count);
		this.at = start;
		for (let index = 0; index < count; index++) {
			values[index] = this.one(text, skipSpaces(text, skipSpaces(text, this.at) + 1));
		}
		return values;
	}
}
