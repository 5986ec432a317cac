import type { Span, TextEdit } from "../protocol/problem";
import { applyEdits } from "../text/apply-edits";
import type { JsonNode } from "./json-node";

/** A value as it would be written after those of the edits that lie within it. */
export function editedText(node: JsonNode, edits: readonly TextEdit[]): string {
	const span = { start: node.start, end: node.end };
	const own = edits.filter((edit) => isWithin(edit, span));
	return applyEdits(node.text, own, span.start);
}

export function isWithin(inner: Span, outer: Span): boolean {
	return outer.start <= inner.start && inner.end <= outer.end;
}
