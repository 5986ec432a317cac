import { parseColor } from "../base/color";
import { numberIn, standInFor } from "../format/fields";
import type { Channel, TimelineKind } from "../format/types";
import type { JsonNode } from "../json/json-node";
import type { ChannelCurve } from "../protocol/picture-intents";
import { type FormatVersion, TRAITS } from "../protocol/version";
import type { Key, Timeline } from "./timelines";

/** A Bézier's two handles: x1, y1, x2, y2. */
export type Handles = readonly [number, number, number, number];

/** A key that has a curve, and the key after it. */
export interface Segment {
	readonly kind: TimelineKind;
	readonly key: Key;
	readonly next: Key;
	readonly curve: JsonNode;
	/** The keys on either side of the two. */
	readonly before: Key | undefined;
	readonly after: Key | undefined;
	/** Those of the first channel, in seconds and values. Undefined unless the curve is a 4.x array of the right length. */
	readonly handles: Handles | undefined;
}

export function segmentsOf({ kind, keys }: Pick<Timeline, "kind" | "keys">, version: FormatVersion): Segment[] {
	const segments: Segment[] = [];
	const length = TRAITS.absoluteCurves[version] ? kind.channels.length * 4 : Number.NaN;
	for (let index = 1; index < keys.length && kind.channels.length > 0; index++) {
		const key = keys[index - 1];
		const next = keys[index];
		if (!key?.curve || !next) continue;
		const { curve } = key;
		const isBezier = curve.length === length && curve.isNumberArray;
		const handles = isBezier ? (curve.numbers(0, 4) as unknown as Handles) : undefined;
		const before = index > 1 ? keys[index - 2] : undefined;
		const after = index + 1 < keys.length ? keys[index + 1] : undefined;
		segments.push({ kind, key, next, curve, before, after, handles });
	}
	return segments;
}

/** A channel's values at the two keys of a segment. */
export function endsOf(
	{ kind, key, next }: Segment,
	channel: Channel,
	version: FormatVersion,
): { from: number; to: number } {
	const { field, component } = channel;
	if (field === undefined) return { from: 0, to: 1 };
	if (component === undefined)
		return { from: numberIn(key.node, field, kind.key, version), to: numberIn(next.node, field, kind.key, version) };
	return {
		from: channelValue(channel, kind, key.node, version) ?? 0,
		to: channelValue(channel, kind, next.node, version) ?? 1,
	};
}

/** In seconds. The editor writes a handle's time with fewer decimals than a key's. */
export const HANDLE_ROUNDING = 0.001;

/** How far a handle may be as a share of the change. Past these, `check` remarks on it. */
export const SHARE_LIMITS = { least: -1, most: 2 };

/** The key in force at `time`, which is the last at or before it. The runtimes hold key times as float32. */
export function keyInForce<K extends { readonly time: number }>(keys: readonly K[], time: number): K | undefined {
	return keys.findLast((key) => Math.fround(key.time) <= time);
}

/** The members that can hold a key's curve. In 3.8 they are its x1, y1, x2 and y2. */
export const CURVE_FIELDS: readonly string[] = ["curve", "c2", "c3", "c4"];

/** A 3.8 key's Bézier, as fractions of the time and of the change to the next key. */
export function fractionalHandles({ node, curve }: Key): Handles | undefined {
	if (curve?.number === undefined) return undefined;
	return [curve.number, node.member("c2")?.number ?? 0, node.member("c3")?.number ?? 1, node.member("c4")?.number ?? 1];
}

/** The members that hold the rest of a 3.8 curve. */
export function handleFields({ node }: Key): JsonNode[] {
	return node.members().filter(({ name }) => name === "c2" || name === "c3" || name === "c4");
}

/** The 4.x curve, in seconds and in each channel's values, that gives the same ease from `key` to `next`. */
export function absoluteCurve(
	[x1, y1, x2, y2]: Handles,
	kind: TimelineKind,
	key: Key,
	next: Key,
	valueIn: (channel: Channel, key: Key) => number | undefined,
): number[] {
	const timeAt = (fraction: number): number => key.time + (next.time - key.time) * fraction;
	const curve: number[] = [];
	for (const channel of kind.channels) {
		const from = valueIn(channel, key) ?? 0;
		const to = valueIn(channel, next) ?? 1;
		curve.push(timeAt(x1), from + (to - from) * y1, timeAt(x2), from + (to - from) * y2);
	}
	return curve;
}

/** A key's value in one channel. Undefined for a deform, whose channel runs from 0 at each key to 1 at the next. */
export function channelValue(
	{ field, component }: Channel,
	kind: TimelineKind,
	key: JsonNode,
	version: FormatVersion,
): number | undefined {
	if (field === undefined) return undefined;
	if (component !== undefined) return parseColor(key.member(field)?.string ?? "")?.[component] ?? Number.NaN;
	const standIn = key.member(field) ? undefined : standInFor(key, field, kind.key, version);
	return standIn?.number ?? numberIn(key, field, kind.key, version);
}

/** What a timeline's channel is keyed to at `time`, along its curves. Undefined before the first key. */
export function valueAt(
	{ kind, keys }: Timeline,
	index: number,
	time: number,
	version: FormatVersion,
): number | undefined {
	const [key, channel] = [keyInForce(keys, time), kind.channels[index]];
	if (!key || !channel) return undefined;
	const from = channelValue(channel, kind, key.node, version) ?? 0;
	const next = keys[key.index + 1];
	if (!next || key.curve?.string === "stepped") return from;
	let to = channelValue(channel, kind, next.node, version) ?? 1;
	if (kind.name === "rotate" && TRAITS.shortWayRotation[version]) to -= 360 * Math.round((to - from) / 360);
	const share = Math.max(0, (time - key.time) / (next.time - key.time));
	const fractions = TRAITS.absoluteCurves[version] ? undefined : fractionalHandles(key);
	if (fractions) return from + (to - from) * valueAlong({ from: 0, to: 1, handles: fractions }, share);
	const [x1, y1, x2, y2] = key.curve?.numbers().slice(index * 4) ?? [];
	if (x1 === undefined || y1 === undefined || x2 === undefined || y2 === undefined) return from + (to - from) * share;
	const shareAt = (seconds: number): number => (seconds - key.time) / (next.time - key.time);
	return valueAlong({ from, to, handles: [shareAt(x1), y1, shareAt(x2), y2] }, share);
}

/** The value at a share of the time, along the ten straight pieces that the runtimes follow in place of the cubic. */
export function valueAlong(
	{ from, to, handles: [x1, y1, x2, y2] }: Pick<ChannelCurve, "from" | "to" | "handles">,
	share: number,
): number {
	let [lastX, lastY] = [0, from];
	for (let piece = 1; piece <= CURVE_PIECES; piece++) {
		const [x, y] = [cubic(0, x1, x2, 1, piece / CURVE_PIECES), cubic(from, y1, y2, to, piece / CURVE_PIECES)];
		if (x > share) return lastY + ((y - lastY) * (share - lastX)) / (x - lastX);
		[lastX, lastY] = [x, y];
	}
	return to;
}

/** The shares of a segment's time at which the straight pieces meet that the runtimes play for a Bézier. */
export function cornerShares([x1, , x2]: Handles): number[] {
	return Array.from({ length: CURVE_PIECES - 1 }, (_, piece) => cubic(0, x1, x2, 1, (piece + 1) / CURVE_PIECES));
}

export const CURVE_PIECES = 10;

export function cubic(p0: number, p1: number, p2: number, p3: number, t: number): number {
	const u = 1 - t;
	return u * u * u * p0 + 3 * u * u * t * p1 + 3 * u * t * t * p2 + t * t * t * p3;
}
