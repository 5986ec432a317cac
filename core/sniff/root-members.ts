export interface RootMember {
	readonly name: string;
	readonly valueStart: number;
}

/**
 * Lists the members of the object that a text starts with, by counting brackets and building nothing.
 * It puts up with comments, and with names in single quotes or none.
 */
export function* rootMembers(text: string): Generator<RootMember, "balanced" | "unbalanced"> {
	let at = skipBlank(text, 0);
	if (text.charCodeAt(at) !== OPEN_BRACE) return BROKEN_START.test(text.slice(at, at + 40)) ? "unbalanced" : "balanced";
	let depth = 0;
	while (at < text.length) {
		const code = text.charCodeAt(at);
		if (code === QUOTE) {
			at = endOfString(text, at);
			continue;
		}
		if (code === SLASH) {
			at = Math.max(skipBlank(text, at), at + 1);
			continue;
		}
		at++;
		if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
		else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
		else if (code !== COMMA) continue;
		if (depth === 0) return skipBlank(text, at) === text.length ? "balanced" : "unbalanced";
		if (depth > 1) continue;
		MEMBER_NAME.lastIndex = skipBlank(text, at);
		const name = MEMBER_NAME.exec(text)?.[1];
		if (name === undefined) continue;
		at = skipBlank(text, MEMBER_NAME.lastIndex);
		yield { name, valueStart: at };
	}
	return "unbalanced";
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const SLASH = 0x2f;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const LINE_FEED = 0x0a;

/** A lost brace, or the Markdown fence that a chat leaves around its answer. */
const BROKEN_START = /^(?:"\w+"\s*:|```)/;
const MEMBER_NAME = /["']?([^"'\n:,{}[\]]{0,200})["']?\s*:/y;
const BLANK = /\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;

function skipBlank(text: string, start: number): number {
	let at = start;
	for (BLANK.lastIndex = at; BLANK.test(text); ) at = BLANK.lastIndex;
	return at;
}

/** A string that is not closed ends with its line. */
function endOfString(text: string, start: number): number {
	for (let at = start + 1; at < text.length; at++) {
		const code = text.charCodeAt(at);
		if (code === QUOTE || code === LINE_FEED) return at + 1;
		if (code === BACKSLASH) at++;
	}
	return text.length;
}
