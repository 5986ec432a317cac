import { lastAtOrBefore } from "../base/numbers";
import type { Span, TextEdit } from "../protocol/problem";
import { applyEdits } from "../text/apply-edits";
import type { JsonNode } from "./json-node";

/** A value as it would be written after those of the edits that lie within it. */
export function editedText(node: JsonNode, edits: readonly TextEdit[]): string {
	const span = { start: node.start, end: node.end };
	const own = edits.filter((edit) => isWithin(edit, span));
	return applyEdits(node.text, own, span.start);
}

/** The same for many values, or spans around them, each at a cost that does not grow with the edits elsewhere. */
export function editedTexts(edits: readonly TextEdit[]): (node: JsonNode, span?: Span) => string {
	const sorted = edits.toSorted((a, b) => a.start - b.start);
	const starts = sorted.map(({ start }) => start);
	return (node, { start, end } = node) => {
		const near = sorted.slice(lastAtOrBefore(starts, start - 1) + 1, lastAtOrBefore(starts, end) + 1);
		const own = near.filter((edit) => edit.end <= end);
		return applyEdits(node.source.slice(start, end), own, start);
	};
}

export function isWithin(inner: Span, outer: Span): boolean {
	return outer.start <= inner.start && inner.end <= outer.end;
}
