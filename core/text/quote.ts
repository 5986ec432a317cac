const LONGEST_QUOTED = 80;

/** Control characters, line separators and the marks that reverse the direction of text. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** A name from a rig, fit for one line of a message. */
export function quote(name: string): string {
	const shortened = name.length > LONGEST_QUOTED ? `${name.slice(0, LONGEST_QUOTED)}…` : name;
	return JSON.stringify(shortened).replace(
		UNPRINTABLE,
		(character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
	);
}
