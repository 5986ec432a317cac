import { byteAt, skipSpaceBytes } from "./ascii-view";
import { CLOSE_SQUARE, COMMA, DOT, isDigit, LOWER_E, MINUS, PLUS, ZERO } from "./characters";

/** Finds where numbers end without working out their values, which most checks never need. */
export class NumberScanner {
	/** Whether a number passed since this was last cleared may reach 1e9. */
	large = false;
	/** How many numbers the last array held. */
	count = 0;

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
