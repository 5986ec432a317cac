import { insertChildren, memberText, removeChildren, replaceValue } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import { type JsonValue, plainValue } from "../json/plain-value";
import { printerInside, printInside } from "../json/print-inside";
import type { TextEdit } from "../protocol/problem";
import { setNumbers } from "./set-numbers";

/** New values by member name. Undefined removes the member. */
export type Changes = Readonly<Record<string, JsonValue | undefined>>;

/** Changes an object's members and nothing else. A new one takes its place in `order`, or else goes last. */
export function patchMembers(object: JsonNode, changes: Changes, order: readonly string[] = []): TextEdit[] {
	const members = object.children(true);
	if (members.length === 0) return patchValue(object, withoutRemoved(changes, order));
	const wanted = new Map(Object.entries(changes));
	const kept = members.filter(({ name }) => !wanted.has(name) || wanted.get(name) !== undefined);
	const children: (JsonNode | string)[] = [...kept];
	const inMembers: TextEdit[][] = [];
	const print = printerInside(object);
	for (const [name, value] of Object.entries(withoutRemoved(changes, order))) {
		const member = object.member(name);
		if (member) inMembers.push(patchValue(member, value));
		else {
			const later = order.includes(name) ? order.slice(order.indexOf(name) + 1) : [];
			const next = later.length > 0 && kept.find((other) => later.includes(other.name));
			const text = memberText(object, name, print(value));
			children.splice(next ? children.indexOf(next) : children.length, 0, text);
		}
	}
	return [...inMembers.flat(), ...setChildren(object, children)];
}

/** Makes these a container's children: nodes are those that stay, in their order, and texts are new ones. */
export function setChildren(container: JsonNode, wanted: readonly (JsonNode | string)[]): TextEdit[] {
	const old = container.children(true);
	const edits: TextEdit[] = [];
	const removed: JsonNode[] = [];
	const arriving: string[] = [];
	let index = 0;
	for (const child of [...wanted, undefined]) {
		if (typeof child === "string") {
			arriving.push(child);
			continue;
		}
		// Between two that stay, newcomers first take the places of those that go, so that no comma is claimed twice.
		for (let leaving = old[index]; leaving && leaving.start !== child?.start; leaving = old[++index]) {
			const text = arriving.shift();
			if (text === undefined) removed.push(leaving);
			// Not spread: that takes more memory, and a paste makes an edit for each key.
			else edits.push({ start: leaving.fullSpan.start, end: leaving.end, text });
		}
		if (arriving.length > 0) edits.push(insertChildren(container, arriving.splice(0), index, old));
		index++;
	}
	return [...edits, ...removeChildren(removed)];
}

export function withoutRemoved(changes: Changes, order: readonly string[]): Record<string, JsonValue> {
	const members = Object.entries(changes).flatMap(([name, value]) =>
		value === undefined ? [] : [[name, value] as const],
	);
	return Object.fromEntries(members.sort(([one], [other]) => order.indexOf(one) - order.indexOf(other)));
}

function patchValue(node: JsonNode, value: JsonValue): TextEdit[] {
	if (isSame(node, value)) return [];
	if (!Array.isArray(value) || node.kind !== "array" || node.length === 0) {
		return [replaceValue(node, printInside(node.parent ?? node, value))];
	}
	if (node.isNumberArray) return setNumbers(node, value);
	let unmatched = node.items();
	const print = printerInside(node);
	const items = value.map((item) => {
		const index = unmatched.findIndex((old) => isSame(old, item));
		const match = unmatched[index];
		unmatched = unmatched.slice(index + 1);
		return match ?? print(item);
	});
	return setChildren(node, items);
}

function isSame(node: JsonNode, value: JsonValue): boolean {
	return JSON.stringify(plainValue(node)) === JSON.stringify(value);
}
