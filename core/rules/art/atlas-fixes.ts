import { quote } from "../../base/wording";
import type { Fix, Span } from "../../protocol/problem";

export function rewrite({ start, end }: Span, text: string, title: string, safe: boolean): Fix {
	return { title, safe, edits: [{ start, end, text }] };
}

export function changeWord(word: Span, text: string, safe: boolean): Fix {
	return rewrite(word, text, `Change to ${quote(text)}`, safe);
}

/** The line end that a text uses. */
export function lineBreakOf(text: string): string {
	return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}
