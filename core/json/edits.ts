import type { Span, TextEdit } from "../protocol/problem";
import type { SourceText } from "../text/source-text";
import { trailingIndent } from "../text/trailing-indent";
import { endOfNumber } from "./end-of-number";
import type { JsonNode } from "./json-node";
import { skipSpaces } from "./read-characters";

// Each of these touches only what it must, and copies its separators from the text around it.

export function replaceValue(node: JsonNode, json: string): TextEdit {
	return { start: node.start, end: node.end, text: json };
}

/** One edit to an array of numbers with no comment in it. Those that stay keep their spelling. Nothing when all do. */
export function mapNumbers(array: JsonNode, change: (value: number, index: number) => number): TextEdit | undefined {
	const { text, start: base } = array;
	let [written, from, copied, at, index] = ["", -1, 0, 0, 0];
	for (const value of array.numbers()) {
		const start = skipSpaces(text, at + 1);
		const end = endOfNumber(text, start);
		const changed = change(value, index++);
		at = skipSpaces(text, end);
		if (changed === value) continue;
		if (from < 0) from = copied = start;
		written += text.slice(copied, start) + changed;
		copied = end;
	}
	return from < 0 ? undefined : { start: base + from, end: base + copied, text: written };
}

export function renameMember(member: JsonNode, name: string): TextEdit {
	const { start, end } = member.nameSpan ?? { start: member.start, end: member.start };
	return { start, end, text: JSON.stringify(name) };
}

/** Replaces a member's value, or adds the member at the end. */
export function setMember(object: JsonNode, name: string, json: string): TextEdit {
	const member = object.member(name);
	return member ? replaceValue(member, json) : insertMember(object, name, json);
}

/** Adds a member before the one at `index`, or at the end. */
export function insertMember(object: JsonNode, name: string, json: string, index?: number): TextEdit {
	return insertChildren(object, [memberText(object, name, json)], index);
}

/** A member as the object that it is for would spell it. */
export function memberText(object: JsonNode, name: string, json: string): string {
	return JSON.stringify(name) + colonNear(object) + json;
}

/** Adds items, or members with their names, before the child at `index` or at the end. Pass `children` when inserting in many places. */
export function insertChildren(
	container: JsonNode,
	texts: readonly string[],
	index?: number,
	children: readonly JsonNode[] = container.children(true),
): TextEdit {
	const separator = `,${gapBetweenChildren(container, children)}`;
	const joined = texts.join(separator);
	const next = index === undefined ? undefined : children[index];
	if (next) return insertion(next.fullSpan.start, joined + separator);
	const last = children.at(-1);
	if (last) return insertion(last.end, separator + joined);
	const padding = isCompact(container) ? "" : " ";
	return { start: container.start + 1, end: container.end - 1, text: padding + joined + padding };
}

/** Removes members or items, of one container or of several, with their commas. None may lie inside another. */
export function removeChildren(nodes: readonly JsonNode[]): TextEdit[] {
	const [only] = nodes;
	const next = nodes.length === 1 ? only?.next : undefined;
	// The usual case needs no list of the container's children, which may be very many.
	if (only && next) return [{ start: only.fullSpan.start, end: next.fullSpan.start, text: "" }];
	const byContainer = new Map<number, { container: JsonNode; starts: Set<number> }>();
	for (const { parent, start } of nodes) {
		if (!parent) continue;
		const group = byContainer.get(parent.start) ?? { container: parent, starts: new Set<number>() };
		byContainer.set(parent.start, group);
		group.starts.add(start);
	}
	return [...byContainer.values()].flatMap(({ container, starts }) =>
		spansToRemove(container, starts).map((span) => ({ ...span, text: "" })),
	);
}

/** Puts a container's children in a new order, moving only those whose place changes. */
export function reorderChildren(children: readonly JsonNode[], reordered: readonly JsonNode[]): TextEdit[] {
	return children.flatMap((child, index) => {
		const arriving = reordered[index];
		if (!arriving || arriving.is(child)) return [];
		const { start, end } = arriving.fullSpan;
		return [{ ...child.fullSpan, text: child.source.slice(start, end) }];
	});
}

/** The white space that starts the line of `position`. */
export function indentAt(source: SourceText, position: number): string {
	const start = source.lineStart(source.positionAt(position).line);
	return /^[ \t]*/.exec(source.slice(start, Math.min(position, start + 1024)))?.[0] ?? "";
}

/** Whether the text around `node` is minified. */
export function isCompact(node: JsonNode): boolean {
	return colonNear(node) === ":";
}

function insertion(at: number, text: string): TextEdit {
	return { start: at, end: at, text };
}

function colonNear(node: JsonNode): string {
	for (let near: JsonNode | undefined = node.members()[0] ?? node; near; near = near.parent) {
		const name = near.nameSpan;
		if (name) return /^\s*:\s/.test(near.source.slice(name.end, near.start)) ? ": " : ":";
	}
	return ": ";
}

function gapBetweenChildren(container: JsonNode, children: readonly JsonNode[]): string {
	const [first, second] = children;
	const gapBefore = (child: JsonNode, from: number): string => {
		const between = container.source.slice(from, child.fullSpan.start);
		const indent = trailingIndent(between);
		return (/\r?\n$/.exec(between.slice(0, between.length - indent.length))?.[0] ?? "") + indent;
	};
	if (first && second) return gapBefore(second, first.end);
	return (first && gapBefore(first, container.start + 1)) || (isCompact(container) ? "" : " ");
}

function spansToRemove(container: JsonNode, starts: ReadonlySet<number>): Span[] {
	const children = container.children(true);
	const lastKept = children.findLastIndex((child) => !starts.has(child.start));
	if (lastKept < 0) return [{ start: container.start + 1, end: container.end - 1 }];
	// A child goes with the comma after it, but those at the end go with the comma before them.
	const spans = children.slice(0, lastKept).flatMap((child, index) => {
		const end = children[index + 1]?.fullSpan.start;
		return starts.has(child.start) && end !== undefined ? [{ start: child.fullSpan.start, end }] : [];
	});
	const tail = { start: children[lastKept]?.end ?? 0, end: children.at(-1)?.end ?? 0 };
	return tail.start < tail.end ? [...spans, tail] : spans;
}
