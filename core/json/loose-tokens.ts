import { APOSTROPHE, BAR, EQUALS, GREATER_THAN, LESS_THAN, QUOTE, SLASH } from "./characters";
import { matchAt } from "./read-characters";
import type { SyntaxFault } from "./syntax-fault";

/** The scanner's slow path: text that is not plain JSON, read as its author most likely meant it. */
export interface LooseToken {
	readonly end: number;
	/** What a string holds, or the word itself. */
	readonly value: string;
	readonly fault?: SyntaxFault;
	/** True when its end was a guess that depends on the text around it. */
	readonly guessed?: boolean;
	/** True when it might be read differently inside a longer text. */
	readonly isOpenEnded?: boolean;
}

export function readLooseToken(text: string, start: number): LooseToken {
	const first = text.charCodeAt(start);
	if (first === QUOTE) return readString(text, start);
	const isOtherQuote = first === APOSTROPHE || first === LEFT_DOUBLE_QUOTE;
	const quoted = isOtherQuote ? matchAt(OTHER_QUOTES, text, start) : undefined;
	if (quoted) return inOtherQuotes(quoted, start);
	const word = matchAt(WORD, text, start) ?? text.charAt(start);
	const end = start + word.length;
	if (!word.endsWith('"')) return { end, value: word, guessed: isOtherQuote, isOpenEnded: isOtherQuote };
	const value = word.slice(0, -1);
	const repair = { title: "Put it in double quotes", edit: { start, end, text: JSON.stringify(value) }, safe: false };
	const fault: SyntaxFault = { kind: "malformed", start, end, message: "This string has no opening quote.", repair };
	return { end, value, guessed: true, isOpenEnded: isOtherQuote, fault };
}

function inOtherQuotes(quoted: string, start: number): LooseToken {
	const end = start + quoted.length;
	const body = quoted
		.slice(1, -1)
		.replace(/\\.|"/g, (match) => (match === "\\'" ? "'" : match === '"' ? '\\"' : match));
	const { value, fault: badEscape } = decoded(body, start + 1);
	const edit = { start, end, text: badEscape ? JSON.stringify(value) : `"${body}"` };
	// In `'hip, "parent": 'root'`, the quote that seems to end the string starts another.
	const confined = !/["\u201c]\s*[:,]/.test(quoted.slice(1));
	const repair = { title: "Put it in double quotes", edit, safe: confined && !badEscape };
	const message = "JSON strings take straight double quotes.";
	const fault: SyntaxFault = { kind: "malformed", start, end, message, repair, confined, habit: "other-quotes" };
	return { end, value, guessed: true, fault };
}

/** Whether `readTrivia` could find something at a character. */
export function mayStartTrivia(code: number): boolean {
	return code === SLASH || code === LESS_THAN || code === EQUALS || code === GREATER_THAN || code === BAR;
}

/** Text at `start` that is to be stepped over like white space: a comment, or the marks of a merge conflict. */
export function readTrivia(text: string, start: number): SyntaxFault | undefined {
	const marks = matchAt(CONFLICT_MARKS, text, start);
	if (marks === undefined) return readComment(text, start);
	const message = marks.startsWith("<")
		? "A merge conflict starts here. Only its first side is checked."
		: "This is left over from a merge conflict.";
	return { kind: "malformed", start, end: start + marks.length, message };
}

function readComment(text: string, start: number): SyntaxFault | undefined {
	const comment = matchAt(COMMENT, text, start);
	if (comment === undefined) return undefined;
	const end = start + comment.length;
	if (comment.startsWith("/*") && (comment.length < 4 || !comment.endsWith("*/"))) {
		return { kind: "malformed", start, end, message: "This comment never ends." };
	}
	let from = start;
	while (text[from - 1] === " " || text[from - 1] === "\t") from--;
	// A comment on a line of its own takes the line with it.
	const ownLine = from === 0 || text[from - 1] === "\n" ? matchAt(REST_OF_BLANK_LINE, text, end) : undefined;
	const startsLine = ownLine === undefined && text[from - 1] === "\n";
	const edit = { start: startsLine ? start : from, end: end + (ownLine?.length ?? 0), text: "" };
	const message = "JSON has no comments; the runtime's loader stops here.";
	const repair = { title: "Remove the comment", edit, safe: false };
	return { kind: "comment", start, end, message, repair, confined: true };
}

const LEFT_DOUBLE_QUOTE = 0x201c;
const WORD = /[^ \t\r\n,:[\]{}"/]+(?:\/(?![/*])[^ \t\r\n,:[\]{}"/*]*)*(?:"(?=[ \t\r\n]*[,:\]}]))?/y;
const OTHER_QUOTES = /'[^'\\\r\n]*(?:\\.[^'\\\r\n]*){0,1000}'|\u201c[^\u201d\r\n]*\u201d/y;
const COMMENT = /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/y;
/** The first side's mark, or all from the end of that side to the last mark. */
const CONFLICT_MARKS = /(?:<{7}|>{7})[^\r\n]*|[=|]{7}[\s\S]*?(?:\n>{7}[^\r\n]*|$)/y;
const REST_OF_BLANK_LINE = /[ \t]*\r?\n/y;
const STRING_STOP = /["\\\r\n]/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that JSON forbids in a string.
const ESCAPE_OR_CONTROL = /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])|(\\|[\x00-\x1f])/g;

function readString(text: string, start: number): LooseToken {
	const stop = stringStop(text, start + 1);
	const body = text.slice(start + 1, stop);
	const closed = text[stop] === '"';
	// In `"name": "hip, "parent": …`, the quote that seems to end the string starts the next one.
	const stolen = closed && /^[^\s,:\]}/]/.test(text.charAt(stop + 1)) && /[,:][\s[{]*$/.test(body.slice(-64));
	if (closed && !stolen) return { end: stop + 1, ...decoded(body, start + 1) };
	// In `"x: 5`, the string is a name, and ends at its colon.
	let length = /^[^:,]*(?=:(?:[\s[{\d-]|true|false|null))/.exec(body)?.[0].length ?? body.length;
	while (length > 0 && /[\s,:[\]{}]/.test(body.charAt(length - 1))) length--;
	const end = start + 1 + length;
	const repair = { title: "Add the closing quote", edit: { start: end, end, text: '"' }, safe: false };
	const fault: SyntaxFault = { kind: "malformed", start, end, message: "This string has no closing quote.", repair };
	return { end, value: body.slice(0, length), fault, guessed: true, isOpenEnded: stop === text.length };
}

/** The closing quote, or else the end of the line. */
function stringStop(text: string, from: number): number {
	STRING_STOP.lastIndex = from;
	for (let match = STRING_STOP.exec(text); match; match = STRING_STOP.exec(text)) {
		if (match[0] !== "\\") return match.index;
		if (!/[\r\n]/.test(text.charAt(match.index + 1))) STRING_STOP.lastIndex++;
	}
	return text.length;
}

function decoded(body: string, bodyStart: number): { value: string; fault?: SyntaxFault } {
	let firstBad = -1;
	const legal = body.replace(ESCAPE_OR_CONTROL, (match, bad: string | undefined, at: number) => {
		if (bad === undefined) return match;
		if (firstBad < 0) firstBad = at;
		return JSON.stringify(bad).slice(1, -1);
	});
	const value: string = JSON.parse(`"${legal}"`);
	if (firstBad < 0) return { value };
	const start = bodyStart + firstBad;
	const message =
		body[firstBad] === "\\"
			? "This backslash starts no JSON escape; a backslash itself is written twice."
			: "A control character in a JSON string must be written as an escape.";
	const edit = { start: bodyStart, end: bodyStart + body.length, text: legal };
	const repair = { title: "Escape it", edit, safe: false };
	return {
		value,
		fault: { kind: "malformed", start, end: start + 1, message, repair, confined: true, habit: "unescaped" },
	};
}
