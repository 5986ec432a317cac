import { editedText } from "../../../json/edited-text";
import { isCompact, replaceValue } from "../../../json/edits";
import type { JsonNode } from "../../../json/json-node";
import type { JsonValue } from "../../../json/plain-value";
import { type LayoutFor, layoutsInside } from "../../../json/print-inside";
import { deeper, isContainer, printChildren, printJson, printMember } from "../../../json/print-json";
import { type Layout, staysOnOneLine } from "../../../json/print-layout";
import { type Changes, withoutRemoved } from "../../patch-json";
import { fieldOrder } from "../../picture/write-keys";
import { keyChangesOf } from "./key-changes";
import type { Track } from "./track";

/** A track's list of keys, in the layout of the timeline that it was read from, or else in the one that is given. */
export function printKeys(track: Track, layoutOfNew: () => Layout): string {
	const [keys, order] = [keyChangesOf(track), fieldOrder(track)];
	if (!track.timeline) {
		const values = keys.map(({ changes }) => withoutRemoved(changes, order));
		return printJson(values, layoutOfNew());
	}
	const { node, keys: written } = track.timeline;
	const layoutFor = layoutsInside(node);
	const gapBefore = (index: number): string =>
		node.source.slice(written[index - 1]?.node.end ?? node.start, written[index]?.node.start ?? node.end);
	const opening = gapBefore(0);
	const usualGap = written.length > 1 ? gapBefore(1) : `,${opening.slice(1) || (isCompact(node) ? "" : " ")}`;
	const texts = keys.map(({ origin, changes }, index) => {
		const gap = origin?.index ? gapBefore(origin.index) : usualGap;
		const text = (origin && withNewValues(origin.node, changes)) ?? rebuilt(origin?.node, changes, order, layoutFor);
		return (index === 0 ? opening : gap) + text;
	});
	return texts.join("") + gapBefore(written.length);
}

/** The key's own text, when it keeps its members and their lengths. */
function withNewValues(key: JsonNode, changes: Changes): string | undefined {
	const edits = [];
	for (const [name, value] of Object.entries(changes)) {
		const member = key.member(name);
		if (!member && value === undefined) continue;
		const text = member && value !== undefined ? inPlaceOf(member, value) : undefined;
		if (!member || text === undefined) return undefined;
		edits.push(replaceValue(member, text));
	}
	return editedText(key, edits);
}

/** Numbers that stay keep their spelling, and an array its line breaks. */
function inPlaceOf(member: JsonNode, value: JsonValue): string | undefined {
	if (!isContainer(value)) {
		if (member.kind === "array") return undefined;
		return (member.number ?? member.string) === value ? member.text : printJson(value);
	}
	if (!Array.isArray(value) || !member.isNumberArray || member.length !== value.length) return undefined;
	let index = 0;
	return member.text.replace(/[^\s,[\]]+/g, (old) => {
		const number = value[index++];
		return Number(old) === number ? old : printJson(number);
	});
}

/** Many layouts break a key over lines only when it has an array, so one that gains or loses members is laid out anew. */
function rebuilt(key: JsonNode | undefined, changes: Changes, order: readonly string[], layoutFor: LayoutFor): string {
	const isChanged = (name: string): boolean => Object.hasOwn(changes, name);
	const names = (key?.members() ?? [])
		.map(({ name }) => name)
		.filter((it) => !isChanged(it) || changes[it] !== undefined);
	for (const name of Object.keys(withoutRemoved(changes, order)).filter((it) => !names.includes(it))) {
		const later = names.findIndex((other) => order.indexOf(other) > order.indexOf(name));
		names.splice(later < 0 ? names.length : later, 0, name);
	}
	const holdsContainer = names.some((name) =>
		isChanged(name) ? isContainer(changes[name] ?? null) : key?.member(name)?.kind === "array",
	);
	const isSmall = staysOnOneLine("object", names.length, holdsContainer);
	const layout = layoutFor("object", isSmall);
	const members = names.map((name) => {
		const [member, value] = [key?.member(name), changes[name] ?? null];
		const kept = member && (isChanged(name) ? inPlaceOf(member, value) : member.text);
		return printMember(name, kept ?? printJson(value, deeper(layout)), layout);
	});
	return printChildren("object", members, isSmall, layout);
}
