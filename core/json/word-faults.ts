import { quote } from "../base/wording";
import { matchAt } from "./read-characters";
import type { Habit, SyntaxFault } from "./syntax-fault";

/** The fault in a word that stands where a name belongs. */
export function unquotedName(word: string, start: number): SyntaxFault {
	const span = { start, end: start + word.length };
	const confined = /^[\p{Letter}\p{Mark}\p{Number}_$./-]+$/u.test(word);
	const repair = { title: "Put it in double quotes", edit: { ...span, text: JSON.stringify(word) }, safe: confined };
	const message = "A member's name needs double quotes.";
	return { kind: "malformed", ...span, message, repair, confined, habit: "unquoted-names" };
}

/** The fault in a word that stands where a value belongs. */
export function notAValue(word: string, text: string, start: number): SyntaxFault {
	const fraction = /^0\d+$/.test(word) ? decimalComma(text, start) : undefined;
	if (fraction) return { ...fraction, confined: true };
	const span = { start, end: start + word.length };
	const {
		habit,
		advice,
		meant,
		safe = false,
	} = readingOf(word, /:\s*$/.test(text.slice(Math.max(start - 4, 0), start)));
	const message = `${quote(word)} is not a JSON value; ${advice}.`;
	const repair =
		meant === undefined ? undefined : { title: `Change to ${shown(meant)}`, edit: { ...span, text: meant }, safe };
	return { kind: "malformed", ...span, message, repair, confined: true, habit };
}

/** The fault in the digits at `start`, if a whole number and a comma come straight before: `1,05`. */
export function decimalComma(text: string, start: number): SyntaxFault | undefined {
	const whole = /[\s,:[](-?\d{1,15}),$/.exec(text.slice(Math.max(start - 18, 0), start))?.[1];
	const fraction = matchAt(/\d{1,20}(?=[\s,\]}])/y, text, start);
	if (whole === undefined || fraction === undefined) return undefined;
	const meant = `${whole}.${fraction}`;
	return {
		kind: "malformed",
		start,
		end: start + fraction.length,
		message: `${whole},${fraction} is not JSON; if that is a decimal comma, write ${meant}.`,
		repair: { title: `Change to ${meant}`, edit: { start: start - 1, end: start, text: "." }, safe: false },
		habit: "decimal-commas",
	};
}

interface Reading {
	readonly habit: Habit;
	readonly advice: string;
	/** The JSON that was probably meant. */
	readonly meant?: string;
	readonly safe?: boolean;
}

function readingOf(word: string, isMember: boolean): Reading {
	const keyword = KEYWORDS.get(word);
	if (keyword) return { habit: "other-keywords", advice: `write ${keyword}`, meant: keyword, safe: true };
	if (/^[+-]?(nan|inf(inity)?|\u221e)$/i.test(word))
		return { habit: "not-finite", advice: "JSON has only finite numbers" };
	if (word === "undefined") return { habit: "other-keywords", advice: "give a value, or leave the member out" };
	const isColor = /^#?(?:[0-9a-f]{2}){3,4}$/i.test(word);
	const number = isColor ? undefined : numberIn(word);
	// With no point or sign, as in 007 or 25f, it may as well be a name or part of a colour.
	const safe = /[.+]/.test(word) && !/^[+-]?0\d/.test(word);
	if (number) return { habit: "other-numbers", advice: `write ${number}`, meant: number, safe };
	// What starts like a number, such as 1.5.2, may be a damaged one. In a list that is the likelier.
	const isNumeric = /^-?\d/.test(word);
	const quoting = `${isColor ? "a colour" : "text"} needs double quotes`;
	const advice = isNumeric && !isColor ? `it is no number, and ${quoting}` : quoting;
	return { habit: "unquoted-text", advice, ...((isMember || !isNumeric) && { meant: JSON.stringify(word) }) };
}

const KEYWORDS: ReadonlyMap<string, string> = new Map([
	["True", "true"],
	["TRUE", "true"],
	["False", "false"],
	["FALSE", "false"],
	["None", "null"],
	["Null", "null"],
	["NULL", "null"],
]);

/** JSON's spelling of a number as C or JavaScript may write it, with the same digits. */
function numberIn(word: string): string | undefined {
	const parts = /^(?:\+|(-))?(?=\.?\d)(\d{0,32})(?:\.(\d{0,32}))?(e[+-]?\d{1,3})?f?$/i.exec(word);
	if (!parts) return undefined;
	const [, sign = "", whole = "", fraction, exponent = ""] = parts;
	return sign + (whole.replace(/^0+/, "") || "0") + (fraction ? `.${fraction}` : "") + exponent;
}

function shown(json: string): string {
	return json.startsWith('"') ? quote(JSON.parse(json)) : json;
}
