import type { Span, TextEdit } from "../protocol/problem";

/**
 * The edits that do in one step what `first` and then `second` do. `result` is the text after both. Edits that touch
 * are joined, so that no two of those returned share a position.
 */
export function composeEdits(first: readonly TextEdit[], second: readonly TextEdit[], result: string): TextEdit[] {
	const changes = [
		...spansWrittenBy(first),
		...second.map((edit) => ({ start: edit.start, end: edit.end, grewFirst: 0, grewSecond: growthOf(edit) })),
	].sort((a, b) => a.start - b.start);
	const composed: TextEdit[] = [];
	let [grewFirst, grewSecond] = [0, 0];
	for (const run of touchingRuns(changes)) {
		const [start, startInResult] = [run.start - grewFirst, run.start + grewSecond];
		grewFirst += run.grewFirst;
		grewSecond += run.grewSecond;
		composed.push({ start, end: run.end - grewFirst, text: result.slice(startInResult, run.end + grewSecond) });
	}
	return composed;
}

/** The same edits in order, joined so that no two share a position. */
export function joinTouching(edits: readonly TextEdit[]): TextEdit[] {
	const joined: TextEdit[] = [];
	for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
		const last = joined.at(-1);
		if (last?.end !== edit.start) joined.push(edit);
		else joined[joined.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
	}
	return joined;
}

/** A stretch of the text between the two steps, and how much each step lengthened the text there. */
interface Change extends Span {
	readonly grewFirst: number;
	readonly grewSecond: number;
}

function spansWrittenBy(edits: readonly TextEdit[]): Change[] {
	let shift = 0;
	return edits
		.toSorted((a, b) => a.start - b.start || a.end - b.end)
		.map((edit) => {
			const start = edit.start + shift;
			shift += growthOf(edit);
			return { start, end: start + edit.text.length, grewFirst: growthOf(edit), grewSecond: 0 };
		});
}

function touchingRuns(sorted: readonly Change[]): Change[] {
	const runs: Change[] = [];
	for (const change of sorted) {
		const last = runs.at(-1);
		if (!last || last.end < change.start) runs.push(change);
		else {
			runs[runs.length - 1] = {
				start: last.start,
				end: Math.max(last.end, change.end),
				grewFirst: last.grewFirst + change.grewFirst,
				grewSecond: last.grewSecond + change.grewSecond,
			};
		}
	}
	return runs;
}

function growthOf({ start, end, text }: TextEdit): number {
	return text.length - (end - start);
}
