import type { Fix, TextEdit } from "../protocol/problem";

/**
 * Joins fixes into one list of edits, in the order of the text. A fix that overlaps or touches an earlier one is left
 * for another pass, since two edits that are each right need not be right side by side.
 */
export function combineFixes(fixes: readonly Fix[]): { edits: TextEdit[]; count: number } {
	const length = fixes.flatMap(({ edits }) => edits).reduce((most, { end }) => Math.max(most, end), 0);
	// One fix may have an edit for every name in the file, so edits are not compared in pairs.
	const touched = new Uint8Array(length + 1);
	const taken: Fix[] = [];
	for (const fix of fixes) {
		const collides = fix.edits.some(({ start, end }) => touched.subarray(start, end + 1).includes(1));
		if (collides || fix.edits.length === 0) continue;
		for (const { start, end } of fix.edits) touched.fill(1, start, end + 1);
		taken.push(fix);
	}
	return { edits: taken.flatMap(({ edits }) => edits).sort((a, b) => a.start - b.start), count: taken.length };
}
