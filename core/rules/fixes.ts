import { rounded } from "../base/numbers";
import { quote } from "../base/wording";
import { removeChildren, renameMember, replaceValue, setMember } from "../json/edits";
import type { JsonNode } from "../json/json-node";
import { printJson } from "../json/print-json";
import { layoutBeside } from "../json/print-layout";
import type { Fix } from "../protocol/problem";
import { ancestry } from "../rig/timelines";

// A fix is safe when it is the only sensible repair. One that guesses at what was meant is only offered.

export function changeTo(node: JsonNode, value: string | number | boolean, safe: boolean): Fix {
	const json = JSON.stringify(value);
	return {
		title: `Change to ${typeof value === "string" ? quote(value) : json}`,
		safe,
		edits: [replaceValue(node, json)],
	};
}

/** Nothing when the object has a member of that name already. */
export function renameTo(member: JsonNode, name: string, safe: boolean): Fix | undefined {
	return member.parent?.member(name)
		? undefined
		: { title: `Rename to ${quote(name)}`, safe, edits: [renameMember(member, name)] };
}

export function removeMember(member: JsonNode, safe: boolean): Fix {
	return { title: `Remove ${quote(member.name)}`, safe, edits: removeChildren([member]) };
}

/** Removes part of an animation, and the groups that would be left empty around it. */
export function removeFromAnimation(node: JsonNode, title: string, safe: boolean): Fix {
	const holders = ancestry(node).slice(2, -1);
	const emptied = holders.slice(holders.findLastIndex((holder) => holder.length > 1) + 1);
	return { title, safe, edits: removeChildren([emptied[0] ?? node]) };
}

export function setField(object: JsonNode, name: string, value: string | number | boolean, safe: boolean): Fix {
	const json = JSON.stringify(value);
	return { title: `Set ${quote(name)} to ${json}`, safe, edits: [setMember(object, name, json)] };
}

/** An array to replace `near`, laid out as the file lays out others; but an object that is on one line stays so. */
export function numberArrayText(near: JsonNode, numbers: readonly number[]): string {
	const text = printJson(
		numbers.map((value) => rounded(value)),
		layoutBeside(near),
	);
	return near.parent?.text.includes("\n") ? text : text.replace(/\s+/g, " ");
}
