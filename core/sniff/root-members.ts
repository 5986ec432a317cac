import {
	BACKSLASH,
	CLOSE_CURLY,
	CLOSE_SQUARE,
	COMMA,
	LINE_FEED,
	OPEN_CURLY,
	OPEN_SQUARE,
	QUOTE,
	SLASH,
} from "../json/characters";

interface RootMember {
	readonly name: string;
	readonly valueStart: number;
}

/**
 * Lists the members of the object that a text starts with, by counting brackets and building nothing.
 * It puts up with comments, the marks of a merge conflict, and names in single quotes or none.
 */
export function* rootMembers(text: string): Generator<RootMember, "balanced" | "unbalanced"> {
	let at = skipBlank(text, 0);
	const root = text.charCodeAt(at);
	if (root !== OPEN_CURLY && root !== OPEN_SQUARE) return "unbalanced";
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
		if (code === OPEN_CURLY || code === OPEN_SQUARE) depth++;
		else if (code === CLOSE_CURLY || code === CLOSE_SQUARE) depth--;
		else if (code !== COMMA) continue;
		if (depth === 0) return skipBlank(text, at) === text.length ? "balanced" : "unbalanced";
		if (depth > 1 || root === OPEN_SQUARE) continue;
		MEMBER_NAME.lastIndex = skipBlank(text, at);
		const name = MEMBER_NAME.exec(text)?.[1];
		if (name === undefined) continue;
		at = skipBlank(text, MEMBER_NAME.lastIndex);
		yield { name, valueStart: at };
	}
	return "unbalanced";
}

const MEMBER_NAME = /["']?([^"'\n:,{}[\]]{0,200})["']?\s*:/y;
const BLANK = /\s+|(?:\/\/|[<=>|]{7}).*|\/\*[\s\S]*?(?:\*\/|$)/y;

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
