import { CARRIAGE_RETURN, LINE_FEED, NINE, SPACE, TAB, ZERO } from "./characters";

/** What `codeAt` gives past the end of the text. */
export const END = -1;

/** Reading past the end with `charCodeAt` gives NaN, which makes V8 drop its fast code for the caller. */
export function codeAt(text: string, at: number): number {
	return at < text.length ? text.charCodeAt(at) : END;
}

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
	pattern.lastIndex = at;
	return pattern.exec(text)?.[0];
}

export function isDigit(code: number): boolean {
	return code >= ZERO && code <= NINE;
}

export function isSpace(code: number): boolean {
	return code <= SPACE && (code === SPACE || code === TAB || code === LINE_FEED || code === CARRIAGE_RETURN);
}

export function skipSpaces(text: string, from: number): number {
	let at = from;
	while (isSpace(codeAt(text, at))) at++;
	return at;
}
