import { insertChildren, removeChildren, replaceValue, setMember } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import type { TextEdit } from "../protocol/problem";

/** Makes an array hold these numbers. Those that stay keep their spelling, and the array its line breaks. */
export function setNumbers(array: JsonNode, numbers: readonly number[]): TextEdit[] {
	const [items, old] = [array.items(), array.numbers()];
	const shorter = Math.min(old.length, numbers.length);
	let sameAtEnd = 0;
	while (sameAtEnd < shorter && old.at(-1 - sameAtEnd) === numbers.at(-1 - sameAtEnd)) sameAtEnd++;
	const paired = shorter - sameAtEnd;
	const added = numbers.slice(paired, numbers.length - sameAtEnd).map(String);
	return [
		...items
			.slice(0, paired)
			.flatMap((item, index) => (old[index] === numbers[index] ? [] : [replaceValue(item, String(numbers[index]))])),
		...removeChildren(items.slice(paired, old.length - sameAtEnd)),
		...(added.length > 0 ? [insertChildren(array, added, paired)] : []),
	];
}

/** Makes a field hold this number. `absent` is what it holds when it is not written. */
export function setNumber(object: JsonNode, name: string, value: number, absent = 0): TextEdit[] {
	return (object.member(name)?.number ?? absent) === value ? [] : [setMember(object, name, String(value))];
}
