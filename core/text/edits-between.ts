import type { TextEdit } from "../protocol/problem";

/**
 * Edits that turn one JSON text into another, the last first. Where both have as many objects, each edit stays within
 * one, so that no more need be scanned again.
 */
export function editsBetween(before: string, after: string): TextEdit[] {
	const whole = editBetween(before, after);
	const [old, now] = [before.slice(whole.start, whole.end).split("}", MOST_EDITS), whole.text.split("}", MOST_EDITS)];
	if (old.length !== now.length || old.length === MOST_EDITS) return [whole];
	let offset = whole.start;
	const edits = old.map((stretch, index) => {
		const [{ start, end, text }, base] = [editBetween(stretch, now[index] ?? ""), offset];
		offset += stretch.length + 1;
		return { start: base + start, end: base + end, text };
	});
	return edits.filter(({ start, end, text }) => start < end || text !== "").reverse();
}

const MOST_EDITS = 8;

function editBetween(before: string, after: string): TextEdit {
	const shorter = Math.min(before.length, after.length);
	const start = sharedLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
	const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
	const tail = sharedLength(shorter - start, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
	return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

/** Halves what is in doubt, since comparing strings is far quicker than comparing their characters. */
function sharedLength(most: number, isSame: (from: number, to: number) => boolean): number {
	let [low, high] = [0, most];
	while (low < high) {
		const middle = Math.ceil((low + high) / 2);
		if (isSame(low, middle)) low = middle;
		else high = middle - 1;
	}
	return low;
}
