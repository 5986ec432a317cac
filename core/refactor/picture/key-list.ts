import { clamped, shortWay } from "../../base/numbers";
import type { TimelineKind } from "../../format/types";
import type { ChannelCurve } from "../../protocol/picture-intents";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import { channelValue, fractionalHandles, keyInForce, SHARE_LIMITS, valueAlong } from "../../rig/curves";
import type { Key } from "../../rig/timelines";
import type { Changes } from "../patch-json";
import { type ChannelEnds, eased, refitted, splitAt } from "./channel-curves";

/** A timeline's keys, free of the text: they can be moved, added and dropped, and `writeKeys` works out the edits. */
export interface KeyList {
	readonly kind: TimelineKind;
	readonly version: FormatVersion;
	readonly keys: readonly ListedKey[];
}

export interface ListedKey {
	/** The written key whose text it keeps, or is a copy of. */
	readonly origin?: Key;
	readonly time: number;
	/** One for each channel. */
	readonly values: readonly number[];
	/** A Bézier is refitted on writing, to whichever key then comes next. */
	readonly curve: "linear" | "stepped" | readonly ChannelCurve[];
	/** To its members other than the time and the curve. */
	readonly changes: Changes;
}

export function listKeys(kind: TimelineKind, version: FormatVersion, written: readonly Key[]): KeyList {
	const plain = written.map((origin): ListedKey => {
		const values = kind.channels.map((channel) => channelValue(channel, kind, origin.node, version) ?? 0);
		const curve = origin.curve?.string === "stepped" ? "stepped" : "linear";
		return { origin, time: origin.time, values, curve, changes: NO_CHANGES };
	});
	const list = { kind, version, keys: plain };
	return { ...list, keys: plain.map((key, index) => ({ ...key, curve: readBezier(list, index) ?? key.curve })) };
}

const NO_CHANGES: Changes = {};

/** True when one curve, from 0 to 1, eases all of a key's values. */
export function easesProgress({ kind, version }: KeyList): boolean {
	return !TRAITS.absoluteCurves[version] || kind.name === "deform";
}

/** What the curve from a key to the next runs between. */
export function endsOf(list: KeyList, key: ListedKey, next: ListedKey): ChannelEnds[] {
	if (easesProgress(list)) return list.kind.channels.length > 0 ? [PROGRESS] : [];
	return list.kind.channels.map(({ name }, at) => ({ name, from: key.values[at] ?? 0, to: next.values[at] ?? 0 }));
}

const PROGRESS: ChannelEnds = { name: "progress", from: 0, to: 1 };

/** For an ease that an edit makes: it goes no further past its keys than `check` lets pass. */
export function withinLimits(list: KeyList, curve: ChannelCurve): ChannelCurve {
	if (!easesProgress(list)) return curve;
	const [x1, y1, x2, y2] = refitted(curve, PROGRESS).handles;
	const { least, most } = SHARE_LIMITS;
	return { ...PROGRESS, handles: [x1, clamped(y1, least, most), x2, clamped(y2, least, most)] };
}

/** The time as the keys have it, and the key in force then; and on the way to another, that one and the share of the time gone. */
export function segmentAt(
	{ keys }: KeyList,
	asked: number,
): { time: number; key?: ListedKey; next?: ListedKey; share: number } {
	const time = timeAmong(keys, asked);
	const key = keyInForce(keys, Math.fround(time));
	const next = key && keys[keys.indexOf(key) + 1];
	if (!key || !next || isSameTime(key.time, time)) return { time, key, share: 0 };
	const start = Math.fround(key.time);
	return { time, key, next, share: (Math.fround(time) - start) / (Math.fround(next.time) - start) };
}

/** For a list that eases progress: how far a key has come towards the next, at a share of the time. */
export function progressOf({ curve }: ListedKey, share: number): number {
	if (typeof curve === "string") return curve === "stepped" ? 0 : share;
	return curve[0] ? valueAlong(curve[0], share) : share;
}

/** Each channel's value at a time. Nothing before the first key, where the setup pose shows. */
export function valuesAt(list: KeyList, time: number): readonly number[] | undefined {
	const { key, next, share } = segmentAt(list, time);
	if (!key || !next) return key?.values;
	return key.values.map((from, channel) => {
		const own = typeof key.curve === "string" || easesProgress(list) ? undefined : key.curve[channel];
		if (own) return valueAlong(own, share);
		const change = (next.values[channel] ?? 0) - from;
		const takesShortWay = TRAITS.shortWayRotation[list.version] && list.kind.name === "rotate";
		return from + (takesShortWay ? shortWay(change) : change) * progressOf(key, share);
	});
}

/** Changes the key at a time, or makes one. A new key splits the curve that it lands on, so the ease is kept. */
export function withKeyAt(list: KeyList, asked: number, content: Pick<ListedKey, "values" | "changes">): ListedKey[] {
	const { keys } = list;
	const { time, key, next, share } = segmentAt(list, asked);
	if (!key) return [{ time, curve: "linear", ...content }, ...keys];
	const index = keys.indexOf(key);
	if (isSameTime(key.time, time)) return keys.with(index, { ...key, ...content });
	if (!next || typeof key.curve === "string")
		return keys.toSpliced(index + 1, 0, { time, curve: key.curve, ...content });
	const halves = key.curve.map((channel) => splitAt(channel, share));
	const before = { ...key, curve: halves.map(([early]) => withinLimits(list, early)) };
	const curve = halves.map(([, late]) => withinLimits(list, late));
	return keys.toSpliced(index, 1, before, { time, curve, ...content });
}

function readBezier(list: KeyList, index: number): ChannelCurve[] | undefined {
	const [key, next] = [list.keys[index], list.keys[index + 1]];
	if (!key?.origin?.curve || !next || key.curve === "stepped") return undefined;
	if (!TRAITS.absoluteCurves[list.version]) {
		const ease = fractionalHandles(key.origin);
		return ease && endsOf(list, key, next).map((ends) => eased(ends, ease));
	}
	const numbers = key.origin.curve.numbers();
	const shareOf = (seconds: number): number =>
		next.time > key.time ? (seconds - key.time) / (next.time - key.time) : 0;
	return endsOf(list, key, next).map(({ name, from, to }, channel) => {
		const [x1 = key.time, y1 = from, x2 = next.time, y2 = to] = numbers.slice(channel * 4, channel * 4 + 4);
		return { name, from, to, handles: [shareOf(x1), y1, shareOf(x2), y2] };
	});
}

/** A time within a hair of a key is that key's, as 0.2 is for 4.3's 0.20000002. */
function timeAmong(keys: readonly ListedKey[], time: number): number {
	const near = keys.filter((key) => isWithinHair(key.time, time));
	return near.some((key) => isSameTime(key.time, time)) ? time : (near.at(-1)?.time ?? time);
}

/** Under 64 steps of a float32 apart. A curve between two such times may play as NaN, since its points round to one. */
export function isWithinHair(one: number, other: number): boolean {
	return Math.abs(one - other) < 2 ** -17 * Math.max(1, other);
}

/** The runtimes hold times as float32, so two that round alike are one. */
function isSameTime(one: number, other: number): boolean {
	return Math.fround(one) === Math.fround(other);
}
