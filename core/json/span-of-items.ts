import type { Span } from "../protocol/problem";
import type { JsonNode } from "./json-node";

/** As much of the items from `from` up to `to` as the array has. */
export function spanOfItems(array: JsonNode | undefined, from: number, to: number): Span | undefined {
	const first = array?.item(Math.max(from, 0));
	const last = array?.item(Math.min(to, array.length) - 1);
	return first && last && { start: first.start, end: last.end };
}
