import type { Range, TextEdit as RangeEdit } from "vscode-languageserver";
import type { SourceText } from "../../core";
import type { Span, TextEdit } from "../../core/protocol/problem";

export function rangeOf({ start, end }: Span, source: SourceText): Range {
	return { start: source.positionAt(start), end: source.positionAt(end) };
}

export function spanOf(range: Range, source: SourceText): Span {
	const [start, end] = [source.offsetAt(range.start), source.offsetAt(range.end)];
	return { start: Math.min(start, end), end: Math.max(start, end) };
}

export function rangeEditOf(edit: TextEdit, source: SourceText): RangeEdit {
	return { range: rangeOf(edit, source), newText: edit.text };
}
