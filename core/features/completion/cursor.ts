import type { JsonDocument } from "../../json/json-document";
import type { JsonNode } from "../../json/json-node";
import type { Span } from "../../protocol/problem";
import type { SourceText } from "../../text/source-text";

/** What is being typed at a place, in text that is seldom valid JSON at that moment. */
export interface Cursor {
	/** The object or array that the place is directly inside. */
	readonly container: JsonNode;
	/** Whether a member's name goes here, or a value. */
	readonly part: "name" | "value";
	/** The member or item that has been begun. */
	readonly node: JsonNode | undefined;
	/** The token that a completion replaces, with its quotes. Empty between tokens. */
	readonly span: Span;
	/** The first character after the token that is not white space or in a comment, or "" at the end of the text. */
	readonly next: string;
	/** The end of the member or item before the token, when no comma follows it. */
	readonly missingComma: number | undefined;
}

export function cursorAt({ root, source, errors }: JsonDocument, position: number): Cursor | undefined {
	const comments = errors.filter(({ kind }) => kind === "comment");
	if (!isInside(root, position) || comments.some((comment) => isInComment(source, comment, position))) return undefined;
	let container = root;
	let child = root.childAt(position);
	while (child && isInside(child, position)) [container, child] = [child, child.childAt(position)];

	const cursor = (part: Cursor["part"], node: JsonNode | undefined, { start, end }: Span): Cursor => {
		// A string that is still open is scanned without the spaces typed last.
		const span = { start, end: opensString(source, position) ? position : Math.max(end, position) };
		const after = nextTokenStart(source, comments, span.end);
		const next = source.slice(after, after + 1).trim();
		const before = lastTokenEnd(source, comments, start);
		const earlier = container.childAt(before);
		const lacksComma = earlier?.end === before && earlier.start < before;
		return { container, part, node, span, next, missingComma: lacksComma ? before : undefined };
	};
	const gap = { start: position, end: position };
	const name = child?.nameSpan;
	const token = name && position <= name.end ? name : child;
	// Typing a closing quote asks for completion just as an opening one does.
	if (token?.end === position && isClosedString(source, token)) return undefined;
	if (name && position <= name.end) return position > name.start ? cursor("name", child, name) : undefined;
	if (child && position >= child.start && child.end > child.start) {
		return isContainer(child) || position === child.start ? undefined : cursor("value", child, child);
	}

	const before = lastTokenEnd(source, comments, position);
	const previous = source.slice(before - 1, before);
	if (previous === ":") return cursor("value", container.childAt(before - 1), gap);
	return cursor(container.kind === "object" ? "name" : "value", undefined, gap);
}

/** The object's member of that name, unless it is the one being typed. */
export function otherMember({ container, part, node, next }: Cursor, name: string): JsonNode | undefined {
	// Until a name has its colon, the scanner takes the name of the next member for its value.
	if (part === "name" && next === '"' && node?.string === name) return node;
	const member = container.member(name);
	return member?.is(node) ? undefined : member;
}

/** How far to look for the next token or the last one. */
const NEAR = 512;

function isContainer({ kind }: JsonNode): boolean {
	return kind === "object" || kind === "array";
}

/** In `"sc"name": 1`, the quote that seems to close the name being typed belongs to the next one. */
function opensString(source: SourceText, position: number): boolean {
	return /^"[^\s,:\]}/"]/.test(source.slice(position, position + 2));
}

export function isClosedString(source: SourceText, { start, end }: Span): boolean {
	return end - start > 1 && source.slice(start, start + 1) === '"' && source.slice(end - 1, end) === '"';
}

function isInside(node: JsonNode, position: number): boolean {
	if (!isContainer(node) || position <= node.start) return false;
	const isCutShort = node.damaged && node.end === node.source.length;
	const lacksCloser = node.source.slice(node.end - 1, node.end) !== (node.kind === "object" ? "}" : "]");
	return position < node.end || (position === node.end && (lacksCloser || (isCutShort && endsWithChild(node))));
}

function endsWithChild(node: JsonNode): boolean {
	return node.childAt(node.end) !== undefined;
}

/** A line comment goes on with whatever is typed at its end. */
function isInComment(source: SourceText, { start, end }: Span, position: number): boolean {
	return start < position && (position < end || (position === end && source.slice(start, start + 2) === "//"));
}

function lastTokenEnd(source: SourceText, comments: readonly Span[], position: number): number {
	const beforeBlanks = (from: number): number => {
		const start = Math.max(from - NEAR, 0);
		return start + source.slice(start, from).trimEnd().length;
	};
	return comments.reduceRight(
		(at, { start, end }) => (start < at && at <= end ? beforeBlanks(start) : at),
		beforeBlanks(position),
	);
}

function nextTokenStart(source: SourceText, comments: readonly Span[], position: number): number {
	const afterBlanks = (from: number): number => from + source.slice(from, from + NEAR).search(/\S|$/);
	return comments.reduce((at, { start, end }) => (start === at ? afterBlanks(end) : at), afterBlanks(position));
}
