import { rounded } from "../../base/numbers";
import { quote } from "../../base/wording";

/** Text from a rig, in a form that Markdown shows as it is: never as a link, an image, HTML or emphasis. */
export function literal(text: string): string {
	const printable = quote(text)
		.slice(1, -1)
		.replace(/\\(["\\])/g, "$1");
	// A hyphen means nothing in the middle of a line, where all names are, and it is in half of them.
	return printable.replace(/[!-,./:-@[-`{-~]/g, "\\$&") || '""';
}

export function seconds(time: number): string {
	return `${rounded(time)} s`;
}

export function units(distance: number): string {
	return `${rounded(distance, 2)} units`;
}

/** Lines of one paragraph. */
export function lines(...texts: readonly (string | undefined | false)[]): string {
	return texts.filter(Boolean).join("  \n");
}

/** For an editor that shows no Markdown. It undoes only what our own hovers use. */
export function plainText(markdown: string): string {
	return markdown.replace(/\\(.)|!\[[^\]]*\]\([^)]*\)|\*\*|`/g, "$1").trim();
}
