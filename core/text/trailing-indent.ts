/** The spaces and tabs that a text ends with. */
export function trailingIndent(text: string): string {
	// Without the look behind, each blank of a long run would start a search to that run's end.
	return /(?<![ \t])[ \t]*$/.exec(text)?.[0] ?? "";
}
