/** The line end that a text uses. */
export function lineBreakOf(text: string): string {
	return /\r\n|\r|\n/.exec(text)?.[0] ?? "\n";
}
