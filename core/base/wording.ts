/** "1 key", "3 keys". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
	return `${count} ${count === 1 ? singular : plural}`;
}

/** "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
	return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "a bone", "an event". */
export function withArticle(noun: string): string {
	return `${/^([aeiou]|rgb)/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function capitalised(text: string): string {
	return text.charAt(0).toUpperCase() + text.slice(1);
}

const LONGEST_QUOTED = 80;
/** As nearly all are. Each keystroke words every problem anew. */
const PLAIN_NAME = new RegExp(`^[\\w ./-]{0,${LONGEST_QUOTED}}$`);

/** A name from a rig, fit for one line of a message. */
export function quote(name: string): string {
	if (PLAIN_NAME.test(name)) return `"${name}"`;
	return printable(JSON.stringify(name.length > LONGEST_QUOTED ? `${name.slice(0, LONGEST_QUOTED)}…` : name));
}

/** Spells out the characters that a terminal or a CI service would obey or hide, so that text from a file stays text. */
export function printable(text: string): string {
	return withoutLogCommands(text.replace(UNPRINTABLE, speltOut));
}

/** GitHub obeys a line that starts with `::`, and `##[` anywhere. Azure has `##vso[`, and TeamCity `##teamcity[`. */
export function withoutLogCommands(line: string): string {
	return line.replace(/(?<=#)#(?=\w*\[)/g, speltOut).replace(/^(\s*):(?=:)/, `$1${speltOut(":")}`);
}

function speltOut(character: string): string {
	return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

const UNPRINTABLE = /[\p{Control}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
