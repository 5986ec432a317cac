import { isCompact } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import { rounded } from "../text/wording";

/** Fewer would show: a hand that moves 2,000 units a second is 0.1 off when its time is cut to four decimals. */
const DECIMALS = 6;

/** A computed number as JSON. */
export function numberText(value: number): string {
	return String(rounded(value, DECIMALS));
}

/** A new array of computed numbers on one line, spaced as the text around `near` is. */
export function numbersText(near: JsonNode, numbers: readonly number[]): string {
	const items = numbers.map(numberText);
	return isCompact(near) ? `[${items.join(",")}]` : `[ ${items.join(", ")} ]`;
}
