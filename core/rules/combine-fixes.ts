import type { Fix, TextEdit } from "../protocol/problem";

/**
 * Joins fixes into one list of edits, in the order of the text. A fix that overlaps or touches an earlier one is left
 * for another pass, since two edits that are each right need not be right side by side. Problems may share a fix,
 * and `count` has one for each.
 */
export function combineFixes(fixes: readonly Fix[]): { edits: TextEdit[]; count: number } {
	const distinct = [...new Set(fixes)];
	const length = distinct.flatMap(({ edits }) => edits).reduce((most, { end }) => Math.max(most, end), 0);
	// One fix may have an edit for every name in the file, so edits are not compared in pairs.
	const touched = new Uint8Array(length + 1);
	const taken = new Set<Fix>();
	for (const fix of distinct) {
		const collides = fix.edits.some(({ start, end }) => touched.subarray(start, end + 1).includes(1));
		if (collides || fix.edits.length === 0) continue;
		for (const { start, end } of fix.edits) touched.fill(1, start, end + 1);
		taken.add(fix);
	}
	const edits = [...taken].flatMap((fix) => fix.edits).sort((a, b) => a.start - b.start);
	return { edits, count: fixes.filter((fix) => taken.has(fix)).length };
}
