import { editedText } from "../../json/edited-text";
import type { JsonNode } from "../../json/json-node";
import type { JsonValue } from "../../json/plain-value";
import { printerInside } from "../../json/print-inside";
import type { TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import { tidy, tidyTime } from "../../rig/tidy";
import { type Changes, patchMembers, setChildren, withoutRemoved } from "../patch-json";
import { refitted } from "./channel-curves";
import { endsOf, isWithinHair, type KeyList, type ListedKey } from "./key-list";

/** Turns the written keys, which `list` was read from, into `keys`. A key that changes places takes its text along. */
export function writeKeys(written: JsonNode, list: KeyList, keys: readonly ListedKey[]): TextEdit[] {
	const order = fieldOrder(list);
	const stays = whichStay(keys);
	const print = printerInside(written);
	const inPlace: TextEdit[][] = [];
	// A run of new keys is laid out like the written ones where it goes.
	let place = 0;
	const children = keys.map((key, index): JsonNode | string => {
		if (key.origin && stays[index]) place = key.origin.index + 1;
		if (key.origin?.node.has("time") && stays[index] && isAsRead(list, key, keys[index + 1])) return key.origin.node;
		const changes = changesTo(list, keys, key, index);
		if (!key.origin) return print(withoutRemoved(changes, order), place);
		const { node } = key.origin;
		const edits = Object.keys(changes).length > 0 ? patchMembers(node, changes, order) : [];
		if (!stays[index]) return editedText(node, edits);
		inPlace.push(edits);
		return node;
	});
	return [...inPlace.flat(), ...setChildren(written, children)];
}

/** The keys of a timeline that is not in the text yet. */
export function keysAsValues(list: KeyList, keys: readonly ListedKey[]): JsonValue[] {
	const order = fieldOrder(list);
	return keys.map((key, index) => withoutRemoved(changesTo(list, keys, key, index), order));
}

export function fieldOrder({ kind, version }: KeyList): string[] {
	return [...kind.key.fields[version].keys()];
}

/** Nearly all keys of a long timeline are, and need no comparing. */
function isAsRead({ keys }: KeyList, key: ListedKey, next: ListedKey | undefined): boolean {
	const index = key.origin?.index ?? -1;
	return key === keys[index] && next === keys[index + 1];
}

/** Those whose time is unchanged, and those that moved without passing any that stay. */
function whichStay(keys: readonly ListedKey[]): boolean[] {
	const nextFixed = new Float64Array(keys.length);
	keys.reduceRight((later, { origin, time }, index) => {
		nextFixed[index] = later;
		return origin?.time === time ? origin.index : later;
	}, Number.POSITIVE_INFINITY);
	let last = -1;
	return keys.map(({ origin }, index) => {
		const stays = origin !== undefined && origin.index > last && origin.index < (nextFixed[index] ?? 0);
		if (stays) last = origin.index;
		return stays;
	});
}

/** To the members of the key that `key` was read from, for it to stand at `index` of `keys`. */
export function changesTo(list: KeyList, keys: readonly ListedKey[], key: ListedKey, index: number): Changes {
	return { ...timeChange(list, key, index), ...key.changes, ...curveChanges(list, key, keys[index + 1]) };
}

/** Only a first key, or an event, may leave out a time of 0. */
function timeChange({ kind }: KeyList, { origin, time }: ListedKey, index: number): Changes {
	const mayOmit = time === 0 && (index === 0 || kind.name === "events");
	if (origin?.time === time) return origin.node.has("time") || mayOmit ? {} : { time };
	return { time: mayOmit ? undefined : tidyTime(time) };
}

/** Compares with what the same sums give for the key as it was read, so that what did not change keeps its digits. */
function curveChanges(list: KeyList, key: ListedKey, next: ListedKey | undefined): Changes {
	if (list.kind.channels.length === 0) return {};
	const { origin } = key;
	const [oldKey, oldNext] = origin ? [list.keys[origin.index], list.keys[origin.index + 1]] : [];
	if (oldKey?.time === key.time && !oldNext && !next) return {};
	const now = next ? curveOf(list, key, next) : "linear";
	// A Bézier between two keys at one time counts as linear only for as long as they stay so.
	const isDead = next !== undefined && isWithinHair(key.time, next.time);
	const isComparable = oldKey && oldNext && (isDead || !isWithinHair(oldKey.time, oldNext.time));
	const before = isComparable ? curveOf(list, oldKey, oldNext) : undefined;
	if (String(now) === String(before)) return {};
	const noHandles = !TRAITS.absoluteCurves[list.version] && { c2: undefined, c3: undefined, c4: undefined };
	if (typeof now === "string") return { curve: now === "stepped" ? now : undefined, ...noHandles };
	if (!TRAITS.absoluteCurves[list.version]) {
		const [curve, c2, c3, c4] = now.map(tidy);
		return { curve, c2: c2 === 0 ? undefined : c2, c3: c3 === 1 ? undefined : c3, c4: c4 === 1 ? undefined : c4 };
	}
	const written = origin?.curve?.numbers() ?? [];
	return { curve: now.map((value, at) => (value === before?.[at] ? written[at] : undefined) ?? tidy(value)) };
}

function curveOf(list: KeyList, key: ListedKey, next: ListedKey): "linear" | "stepped" | number[] {
	const { curve } = key;
	if (typeof curve === "string") return curve;
	if (isWithinHair(key.time, next.time)) return "linear";
	const timeOf = (share: number): number =>
		TRAITS.absoluteCurves[list.version] ? key.time + (next.time - key.time) * share : share;
	return endsOf(list, key, next).flatMap((ends, index) => {
		const channel = curve[index];
		if (!channel) return [];
		const [x1, y1, x2, y2] = refitted(channel, ends).handles;
		return [timeOf(x1), y1, timeOf(x2), y2];
	});
}
