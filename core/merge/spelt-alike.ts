import { BACKSLASH, MINUS, QUOTE } from "../json/characters";
import { endOfNumber } from "../json/end-of-number";
import type { JsonNode } from "../json/json-node";
import { isDigit, isSpace } from "../json/read-characters";

/** Whether two values differ in nothing but white space and the spelling of numbers. It builds neither. */
export function isSpeltAlike(one: JsonNode | undefined, other: JsonNode | undefined): boolean {
	if (!one || !other) return one === other;
	return (
		one.text === other.text ||
		hasSameTokens(one.source.toString(), one.start, one.end, other.source.toString(), other.start)
	);
}

/** Both are whole values, so when the first ends with all its tokens matched, the second has ended too. */
function hasSameTokens(text: string, start: number, end: number, otherText: string, otherStart: number): boolean {
	for (let at = start, otherAt = otherStart; at < end; ) {
		let code = text.charCodeAt(at);
		while (isSpace(code)) code = text.charCodeAt(++at);
		let otherCode = otherText.charCodeAt(otherAt);
		while (isSpace(otherCode)) otherCode = otherText.charCodeAt(++otherAt);
		if (startsNumber(code) && startsNumber(otherCode)) {
			const length = endOfNumber(text, at) - at;
			const otherLength = endOfNumber(otherText, otherAt) - otherAt;
			let same = 0;
			while (same < length && text.charCodeAt(at + same) === otherText.charCodeAt(otherAt + same)) same++;
			const isRespelt = same < length || length !== otherLength;
			if (
				isRespelt &&
				Number(text.slice(at, at + length)) !== Number(otherText.slice(otherAt, otherAt + otherLength))
			) {
				return false;
			}
			at += length;
			otherAt += otherLength;
			continue;
		}
		if (code !== otherCode) return false;
		if (code === QUOTE) {
			for (let isEscaped = false; ; isEscaped = !isEscaped && code === BACKSLASH) {
				code = text.charCodeAt(++at);
				if (code !== otherText.charCodeAt(++otherAt)) return false;
				if (code === QUOTE && !isEscaped) break;
			}
		}
		at++;
		otherAt++;
	}
	return true;
}

function startsNumber(code: number): boolean {
	return isDigit(code) || code === MINUS;
}
