import type { TextEdit } from "../protocol/problem";

/** `base` is where the text starts, when it is a slice of the one that the edits refer to. */
export function applyEdits(text: string, edits: readonly TextEdit[], base = 0): string {
	const parts: string[] = [];
	let copied = 0;
	for (const edit of inTextOrder(edits)) {
		parts.push(text.slice(copied, edit.start - base), edit.text);
		copied = edit.end - base;
	}
	parts.push(text.slice(copied));
	return parts.join("");
}

/** Insertions at one place keep their order. Throws on edits that overlap, since any result would damage the file. */
export function inTextOrder(edits: readonly TextEdit[]): TextEdit[] {
	const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
	let reached = 0;
	for (const { start, end } of sorted) {
		if (start < reached) throw new Error(`Two edits overlap at character ${start}.`);
		reached = end;
	}
	return sorted;
}

/** How much longer an edit makes the text. */
export function growthBy({ start, end, text }: TextEdit): number {
	return text.length - (end - start);
}
