import { DOT, LOWER_CASE, LOWER_E, MINUS, PLUS } from "./characters";
import { codeAt, isDigit } from "./read-characters";

/** The end of the well-formed number that `from` is in. */
export function endOfNumber(text: string, from: number): number {
	for (let at = from; ; at++) {
		const code = codeAt(text, at);
		if (!isDigit(code) && code !== DOT && code !== MINUS && code !== PLUS && (code | LOWER_CASE) !== LOWER_E) return at;
	}
}
