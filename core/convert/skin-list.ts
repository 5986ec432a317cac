import { isCompact, removeChildren } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";

/** Turns skins by name, as they are written before 3.8, into a list. Of two with one name, only the last was read. */
export function skinsAsList(skins: JsonNode): TextEdit[] {
	const spaced = (text: string): string => (isCompact(skins) ? text.replaceAll(" ", "") : text);
	const read = new Set(skins.members().map(({ start }) => start));
	const wrapped = skins.members().flatMap((skin) => [
		{
			start: skin.fullSpan.start,
			end: skin.start,
			text: spaced('{ "name": ') + JSON.stringify(skin.name) + spaced(', "attachments": '),
		},
		{ start: skin.end, end: skin.end, text: spaced(" }") },
	]);
	return [
		{ start: skins.start, end: skins.start + 1, text: "[" },
		...removeChildren(skins.children(true).filter(({ start }) => !read.has(start))),
		...wrapped,
		{ start: skins.end - 1, end: skins.end, text: "]" },
	];
}
