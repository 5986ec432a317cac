/** How a file's text is stored. The last two are not decoded: read as UTF-8, as a game reads them, they are garbled. */
export type TextEncoding =
	| "utf-8"
	| "utf-8-bom"
	| "utf-16le-bom"
	| "utf-16be-bom"
	/** UTF-16 without a byte order mark, or UTF-32. */
	| "wide"
	/** A code page, such as Windows-1252 or Shift-JIS. */
	| "not-utf-8";

/** Whether a text starts with zeros between its letters, as one in a wide encoding does when read as a narrower one. */
export function isWideText(text: string): boolean {
	return /(?:\0{1,3}[\t\n\r -~]){6}/.test(text.slice(0, 512));
}

/** Where a text first differs from what its author saved. An editor may have decoded it well, whatever its encoding. */
export function garbledAt(text: { toString(): string }, encoding: TextEncoding): number | undefined {
	if (encoding === "wide") return isWideText(text.toString()) ? 0 : undefined;
	const at = encoding === "not-utf-8" ? text.toString().indexOf("\uFFFD") : -1;
	return at < 0 ? undefined : at;
}

/** What is wrong with an encoding, to follow the file's name or "The file". */
export const ENCODING_FAULTS: Readonly<Record<Exclude<TextEncoding, "utf-8">, string>> = {
	"utf-8-bom":
		"starts with a byte order mark, which the loader takes for a syntax error. Save it as UTF-8 without one.",
	"utf-16le-bom": "is saved as UTF-16, which a game that expects UTF-8 cannot read. Save it as UTF-8.",
	"utf-16be-bom": "is saved as UTF-16, which a game that expects UTF-8 cannot read. Save it as UTF-8.",
	wide: "is saved as UTF-32, or as UTF-16 without a byte order mark, which a game cannot read. Save it as UTF-8.",
	"not-utf-8": "is not valid UTF-8, so a runtime garbles its accented and non-Latin letters. Save it as UTF-8.",
};
