export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const APOSTROPHE = 0x27;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const SLASH = 0x2f;
export const ZERO = 0x30;
export const NINE = 0x39;
export const COLON = 0x3a;
export const LESS_THAN = 0x3c;
export const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;
export const OPEN_SQUARE = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_SQUARE = 0x5d;
export const LOWER_E = 0x65;
export const OPEN_CURLY = 0x7b;
export const BAR = 0x7c;
export const CLOSE_CURLY = 0x7d;
export const BYTE_ORDER_MARK = 0xfeff;

/** What `asciiView` puts after the last character. */
export const PAST_END = 0;
/** What it puts for every character outside ASCII. */
export const NOT_ASCII = 0x80;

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
