import { codeAt, DOT, isDigit, LOWER_E, MINUS, PLUS } from "./characters";

/** The end of the well-formed number that `from` is in. */
export function endOfNumber(text: string, from: number): number {
	for (let at = from; ; at++) {
		const code = codeAt(text, at);
		if (!isDigit(code) && code !== DOT && code !== MINUS && code !== PLUS && (code | 0x20) !== LOWER_E) return at;
	}
}
