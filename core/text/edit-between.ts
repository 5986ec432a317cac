import type { TextEdit } from "../protocol/problem";

/** The one smallest edit that turns a text into another. */
export function editBetween(before: string, after: string): TextEdit {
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
