import type { SyntaxFault } from "./syntax-fault";
import { MAX_DEPTH, OBJECT } from "./tape-layout";

export function malformed(at: number, message: string, repair?: SyntaxFault["repair"]): SyntaxFault {
	return { kind: "malformed", start: at, end: at + 1, message, repair };
}

export function byteOrderMark(): SyntaxFault {
	const message = "The file starts with a byte order mark, which is a syntax error when the loader is handed the text.";
	return { ...malformed(0, message, removal(0, "the byte order mark", true)), kind: "byte-order-mark", confined: true };
}

export function trailingComma(at: number): SyntaxFault {
	const message = "JSON allows no comma after the last element; the runtime's loader stops here.";
	return { ...malformed(at, message, removal(at, "the comma", true)), kind: "trailing-comma", confined: true };
}

export function spareComma(at: number): SyntaxFault {
	return malformed(at, "Expected a value before this comma.", removal(at, "the comma", false));
}

export function missingComma(at: number, previousEnd: number): SyntaxFault {
	return malformed(at, "Expected a comma before this.", insertion(previousEnd, ","));
}

export function missingColon(nameEnd: number): SyntaxFault {
	return malformed(nameEnd - 1, "Expected a colon after this name.", insertion(nameEnd, ":"));
}

export function missingOpener(at: number): SyntaxFault {
	return malformed(at, 'Expected "{" before this member.', insertion(at, "{"));
}

export function missingCloser(kind: number, start: number, lastEnd: number): SyntaxFault {
	const [noun, closer] = kind === OBJECT ? ["object", "}"] : ["array", "]"];
	return malformed(start, `This ${noun} has no closing "${closer}".`, insertion(lastEnd, closer));
}

export function wrongCloser(kind: number, at: number): SyntaxFault {
	const closer = kind === OBJECT ? "}" : "]";
	const edit = { start: at, end: at + 1, text: closer };
	return malformed(at, `Expected "${closer}" here.`, { title: `Change to "${closer}"`, edit, safe: false });
}

export function spareCloser(at: number): SyntaxFault {
	return malformed(at, "This bracket closes nothing.", removal(at, "the bracket", false));
}

export function tooDeep(at: number): SyntaxFault {
	const message = `Values are nested more than ${MAX_DEPTH} deep here; the rest of the file is not read.`;
	return { ...malformed(at, message), kind: "too-deep" };
}

export function tooManyFaults(at: number): SyntaxFault {
	return malformed(at, "There are too many syntax errors to go on; the rest of the file is not read.");
}

export function surroundingText(start: number, end: number): SyntaxFault {
	const message = "This text stands outside the JSON; the runtime's loader stops here.";
	const repair = { title: "Remove the text", edit: { start, end, text: "" }, safe: false };
	return { kind: "malformed", start, end, message, repair, habit: "surrounding-text" };
}

function insertion(at: number, text: string): SyntaxFault["repair"] {
	return { title: `Add "${text}"`, edit: { start: at, end: at, text }, safe: false };
}

function removal(at: number, what: string, safe: boolean): SyntaxFault["repair"] {
	return { title: `Remove ${what}`, edit: { start: at, end: at + 1, text: "" }, safe };
}
