import type { Fix, TextEdit } from "../protocol/problem";

/**
 * Joins fixes into one list of edits, in the order of the text. A fix that overlaps or touches an earlier one is left
 * for another pass, since two edits that are each right need not be right side by side.
 */
export function combineFixes(fixes: readonly Fix[]): { edits: TextEdit[]; count: number } {
	let edits: TextEdit[] = [];
	let count = 0;
	for (const fix of fixes) {
		if (fix.edits.length === 0 || fix.edits.some((edit) => touchesAny(edit, edits))) continue;
		edits = [...edits, ...fix.edits].sort((a, b) => a.start - b.start);
		count++;
	}
	return { edits, count };
}

function touchesAny(edit: TextEdit, others: readonly TextEdit[]): boolean {
	return others.some((other) => edit.start <= other.end && other.start <= edit.end);
}
