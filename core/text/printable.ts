/** Spells out the characters that a terminal would obey or hide, so that text from a file stays text. */
export function printable(text: string): string {
	return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const UNPRINTABLE = /[\p{Control}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
