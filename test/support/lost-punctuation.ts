import { RigDocument } from "../../core/document/rig-document";
import { checkRig } from "../../core/rules/check-rig";
import { fixAll } from "../../core/rules/fix-all";
import { isSkeleton } from "../../core/sniff/is-skeleton";

/** The ways in which people and programs lay a rig out. */
export const LAYOUTS = {
	"as saved": (text) => text,
	indented: (text) => JSON.stringify(JSON.parse(text), null, 2),
	minified: (text) => JSON.stringify(JSON.parse(text)),
	"one line a bone": (text) => {
		const line = (value) => JSON.stringify(value, null, 1).replace(/\n\s*/g, " ");
		const section = (value) => (Array.isArray(value) ? `[\n\t${value.map(line).join(",\n\t")}\n]` : line(value));
		const sections = Object.entries(JSON.parse(text)).map(([name, value]) => `"${name}": ${section(value)}`);
		return `{\n${sections.join(",\n")}\n}`;
	},
	"with comments": (text) => {
		let count = 0;
		const commented = (end) => [` // note ${count}, "a" {${end}`, ` /* note [${count}] */${end}`, end][count++ % 3];
		return text.replace(/\r?\n/g, commented);
	},
};

export function punctuationIn(text) {
	return [...text.matchAll(/[[\]{},"]/g)].map(({ index }) => index);
}

/** What goes wrong when the character at `at` is lost and `--fix` is run; undefined when nothing does. */
export function harmAfterLosing(text, at) {
	const damaged = text.slice(0, at) + text.slice(at + 1);
	const place = `without the ${text[at]} after ${JSON.stringify(text.slice(Math.max(at - 40, 0), at))}`;
	if (!isSkeleton(damaged)) return `${place}, the file is passed over`;
	const fixed = fixAll(damaged, (current) => checkRig(new RigDocument(current)).problems).text;
	return fixed === damaged || wordsOf(fixed) === wordsOf(damaged) ? undefined : `${place}, --fix changes the content`;
}

/** Every name, value and comment in order, found without the scanner. */
function wordsOf(text) {
	return text.replace(/[\s[\]{},:"]+/g, " ");
}
