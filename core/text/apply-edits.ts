import type { TextEdit } from "../protocol/problem";

/** Insertions at one place keep their order. Throws on edits that overlap, since any result would damage the file. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
	const parts: string[] = [];
	let copied = 0;
	for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
		if (edit.start < copied) throw new Error(`Two edits overlap at character ${edit.start}.`);
		parts.push(text.slice(copied, edit.start), edit.text);
		copied = edit.end;
	}
	return parts.join("") + text.slice(copied);
}
