import type { TextEdit } from "../../core/protocol/problem";

/**
 * Turns two rounds of edits into one that refers to the original text and touches no more of it than they did.
 * Both are in the order of the text, and `result` is the text after both.
 */
export function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[], result: string): TextEdit[] {
	// Everything is lined up in the text between the two rounds.
	let shift = 0;
	const changes = first.map((edit) => {
		const start = edit.start + shift;
		shift += growthOf(edit);
		return { start, end: start + edit.text.length, firstGrowth: growthOf(edit), secondGrowth: 0 };
	});
	for (const edit of second) changes.push({ ...edit, firstGrowth: 0, secondGrowth: growthOf(edit) });
	changes.sort((a, b) => a.start - b.start);

	const clusters: typeof changes = [];
	for (const change of changes) {
		const last = clusters.at(-1);
		if (last && change.start <= last.end) {
			last.end = Math.max(last.end, change.end);
			last.firstGrowth += change.firstGrowth;
			last.secondGrowth += change.secondGrowth;
		} else clusters.push(change);
	}

	let firstShift = 0;
	let secondShift = 0;
	return clusters.map(({ start, end, firstGrowth, secondGrowth }) => {
		const originalStart = start - firstShift;
		const resultStart = start + secondShift;
		firstShift += firstGrowth;
		secondShift += secondGrowth;
		return { start: originalStart, end: end - firstShift, text: result.slice(resultStart, end + secondShift) };
	});
}

function growthOf({ start, end, text }: TextEdit): number {
	return text.length - (end - start);
}
