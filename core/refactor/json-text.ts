import { isCompact, memberText } from "../json/edits";
import type { JsonNode } from "../json/json-node";

/** Each member's name, and its value as JSON. */
export type Members = readonly (readonly [name: string, json: string])[];

/** A new array on one line, spaced as the text around `near` is. */
export function arrayText(near: JsonNode, items: readonly (string | number)[]): string {
	return isCompact(near) ? `[${items.join(",")}]` : `[ ${items.join(", ")} ]`;
}

/** A new object on one line, spaced as the text around `near` is. */
export function objectText(near: JsonNode, members: Members): string {
	if (members.length === 0) return "{}";
	const texts = members.map(([name, json]) => memberText(near, name, json));
	return isCompact(near) ? `{${texts.join(",")}}` : `{ ${texts.join(", ")} }`;
}

/** A new object to stand beside `sibling`, with a line for each member if that has. */
export function siblingText(sibling: JsonNode, members: Members): string {
	const gaps = lineGapsIn(sibling);
	return gaps ? blockText(sibling, members, gaps.inner, gaps.closing) : objectText(sibling, members);
}

/** A new object to be a member of `parent`, with a line for each member if that has. */
export function childText(parent: JsonNode, members: Members): string {
	const gaps = lineGapsIn(parent);
	if (!gaps) return objectText(parent, members);
	return blockText(parent, members, gaps.inner + gaps.inner.slice(gaps.closing.length), gaps.inner);
}

function blockText(near: JsonNode, members: Members, inner: string, closing: string): string {
	return `{${members.map(([name, json]) => inner + memberText(near, name, json)).join(",")}${closing}}`;
}

/** The line break and indent before an object's members, and before its closing brace. */
function lineGapsIn(object: JsonNode): { readonly inner: string; readonly closing: string } | undefined {
	const members = object.members();
	const gap = (start: number, end: number): string | undefined =>
		/\r?\n[ \t]*$/.exec(object.source.slice(start, end))?.[0];
	const inner = members[0] && gap(object.start, members[0].fullSpan.start);
	const closing = gap(members.at(-1)?.end ?? object.start, object.end - 1);
	return inner && closing ? { inner, closing } : undefined;
}
