import type { Span } from "../protocol/problem";

/** Those that lie inside no other, in the order of the text. */
export function outermost<Item extends Span>(spans: readonly Item[]): Item[] {
	let end = -1;
	return spans
		.toSorted((a, b) => a.start - b.start)
		.filter((span) => {
			const isInside = span.start < end;
			end = Math.max(end, span.end);
			return !isInside;
		});
}
