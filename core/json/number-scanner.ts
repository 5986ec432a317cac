import { byteAt, skipSpaceBytes } from "./ascii-view";
import { CLOSE_SQUARE, COMMA, DOT, isDigit, LOWER_E, MINUS, PLUS, ZERO } from "./characters";
import { MOST_PACKED_DIGITS, NOT_PACKED, packDecimal } from "./packed-decimal";

/** Finds where numbers end without working out their values, which most checks never need. */
export class NumberScanner {
	/** Whether a number passed since this was last cleared may reach 1e9. */
	large = false;
	/** How many numbers the last array held. */
	count = 0;
	/** The value of the last `packedNumber`. */
	packed = NOT_PACKED;

	constructor(private readonly bytes: Uint8Array) {}

	/** The end of the JSON number at `start`, or -1. */
	number(start: number): number {
		const { bytes } = this;
		let at = start;
		let code = byteAt(bytes, at);
		if (code === MINUS) code = byteAt(bytes, ++at);
		if (code === ZERO) code = byteAt(bytes, ++at);
		else {
			const first = at;
			while (isDigit(code)) code = byteAt(bytes, ++at);
			if (at === first) return -1;
			if (at - first > 9) this.large = true;
		}
		if (code === DOT) {
			const first = ++at;
			for (code = byteAt(bytes, at); isDigit(code); ) code = byteAt(bytes, ++at);
			if (at === first) return -1;
		}
		return (code | 0x20) === LOWER_E ? this.exponent(at + 1) : at;
	}

	/** The same, and it keeps the value of a short one. A number outside an array is nearly always read, and often twice. */
	packedNumber(start: number): number {
		const { bytes } = this;
		const isNegative = byteAt(bytes, start) === MINUS;
		const first = isNegative ? start + 1 : start;
		let at = first;
		let digits = 0;
		let code = byteAt(bytes, at);
		for (; isDigit(code); code = byteAt(bytes, ++at)) digits = (Math.imul(digits, 10) + code - ZERO) | 0;
		const point = at;
		if (code === DOT) {
			for (code = byteAt(bytes, ++at); isDigit(code); code = byteAt(bytes, ++at))
				digits = (Math.imul(digits, 10) + code - ZERO) | 0;
		}
		const decimals = at > point ? at - point - 1 : 0;
		const hasWholePart = point === first + 1 || (point > first && byteAt(bytes, first) !== ZERO);
		if (
			!hasWholePart ||
			at === point + 1 ||
			point - first + decimals > MOST_PACKED_DIGITS ||
			(code | 0x20) === LOWER_E
		) {
			this.packed = NOT_PACKED;
			return this.number(start);
		}
		this.packed = packDecimal(digits, decimals, isNegative);
		return at;
	}

	/** The end of the array at `start` if it holds numbers and nothing else, or -1. */
	array(start: number): number {
		const { bytes } = this;
		let at = start;
		for (let count = 1; ; count++) {
			at = this.number(skipSpaceBytes(bytes, at + 1));
			if (at < 0) return -1;
			if (byteAt(bytes, at) === COMMA) continue;
			at = skipSpaceBytes(bytes, at);
			if (byteAt(bytes, at) === COMMA) continue;
			this.count = count;
			return byteAt(bytes, at) === CLOSE_SQUARE ? at + 1 : -1;
		}
	}

	private exponent(start: number): number {
		const sign = byteAt(this.bytes, start);
		const first = sign === PLUS || sign === MINUS ? start + 1 : start;
		let at = first;
		while (isDigit(byteAt(this.bytes, at))) at++;
		if (sign !== MINUS) this.large = true;
		return at === first ? -1 : at;
	}
}
