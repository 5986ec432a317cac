import { skipSpaceBytes } from "./ascii-view";
import { CLOSE_SQUARE, COMMA, DOT, LOWER_E, MINUS, NINE, PAST_END, PLUS, ZERO } from "./characters";
import { NOT_PACKED, packDecimal, TOO_MANY_DIGITS } from "./packed-decimal";
import type { Tape } from "./tape";

/** Steps over numbers and packs their values, since the rules read nearly every one, and many twice. */
export class NumberScanner {
	/** Whether a number passed since this was last cleared may reach 1e9. */
	large = false;
	/** The value of the last number, or the place of the last array's values in the tape. */
	packed = NOT_PACKED;

	constructor(
		private readonly bytes: Uint8Array,
		private readonly tape: Tape,
	) {}

	/** The end of the JSON number at `start`, or -1. */
	number(start: number): number {
		const { bytes } = this;
		const isNegative = bytes[start] === MINUS;
		const first = isNegative ? start + 1 : start;
		let at = first;
		let digits = 0;
		let code = bytes[at] ?? PAST_END;
		for (; code >= ZERO && code <= NINE; code = bytes[++at] ?? PAST_END) digits = (digits * 10 + (code - ZERO)) | 0;
		const wholeDigits = at - first;
		if (wholeDigits === 0 || (wholeDigits > 1 && bytes[first] === ZERO)) return -1;
		if (wholeDigits > 9) this.large = true;
		let decimals = 0;
		if (code === DOT) {
			for (code = bytes[++at] ?? PAST_END; code >= ZERO && code <= NINE; code = bytes[++at] ?? PAST_END, decimals++)
				digits = (digits * 10 + (code - ZERO)) | 0;
			if (decimals === 0) return -1;
		}
		// More than nine may have overflowed.
		if (wholeDigits + decimals > 9) digits = TOO_MANY_DIGITS;
		if ((code | 0x20) === LOWER_E) return this.exponent(at + 1, digits, decimals, isNegative);
		this.packed = packDecimal(digits, decimals, isNegative);
		return at;
	}

	/** The end of the array at `start` if it holds numbers and nothing else, or -1. */
	array(start: number): number {
		const { bytes, tape } = this;
		for (let at = start, count = 1; ; count++) {
			at = this.number(skipSpaceBytes(bytes, at + 1));
			if (at < 0) return -1;
			tape.setNumber(count, this.packed, at);
			if (bytes[at] === COMMA) continue;
			at = skipSpaceBytes(bytes, at);
			if (bytes[at] === COMMA) continue;
			if (bytes[at] !== CLOSE_SQUARE) return -1;
			this.packed = tape.keepNumbers(count);
			return at + 1;
		}
	}

	/** Exports write numbers such as 3.0E-5 for the vertices that a deform leaves where they are. */
	private exponent(start: number, digits: number, decimals: number, isNegative: boolean): number {
		const { bytes } = this;
		const isSmall = bytes[start] === MINUS;
		const first = isSmall || bytes[start] === PLUS ? start + 1 : start;
		let at = first;
		let power = 0;
		for (let code = bytes[at] ?? PAST_END; code >= ZERO && code <= NINE; code = bytes[++at] ?? PAST_END)
			power = power * 10 + (code - ZERO);
		if (!isSmall) this.large = true;
		this.packed = packDecimal(digits, isSmall ? decimals + power : decimals - power, isNegative);
		return at === first ? -1 : at;
	}
}
