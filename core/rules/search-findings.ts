import { lastAtOrBefore, lastWhere } from "../base/numbers";
import type { Span } from "../protocol/problem";
import type { Finding } from "./finding";

/** Those that start in a span, of a list in the order of the text. */
export function startingIn<Item extends Pick<Span, "start">>(sorted: readonly Item[], { start, end }: Span): Item[] {
	const countBefore = (position: number): number =>
		lastWhere(sorted.length, (index) => (sorted[index]?.start ?? position) < position) + 1;
	return sorted.slice(countBefore(start), countBefore(end));
}

/** Gives a function that finds one of the findings that starts in a span, or that stands for one which does. */
export function searchAmong(findings: readonly Finding[]): (span: Span) => Finding | undefined {
	const single = searchByReach(
		findings.filter(({ count }) => count === 1),
		({ start }) => start,
	);
	const folded = searchByReach(
		findings.filter(({ count }) => count > 1),
		({ end }) => end,
	);
	return (span) => single(span) ?? folded(span);
}

/** Looks back from the span's end for as long as any finding still reaches into it. */
function searchByReach(
	findings: Finding[],
	reachOf: (finding: Finding) => number,
): (span: Span) => Finding | undefined {
	const sorted = findings.sort((one, other) => one.start - other.start);
	const starts = sorted.map(({ start }) => start);
	let farthest = -1;
	const reaches = sorted.map((finding) => (farthest = Math.max(farthest, reachOf(finding))));
	return (span) => {
		for (let index = lastAtOrBefore(starts, span.end - 1); (reaches[index] ?? -1) >= span.start; index--) {
			if (sorted[index]?.startsIn(span)) return sorted[index];
		}
		return undefined;
	};
}
