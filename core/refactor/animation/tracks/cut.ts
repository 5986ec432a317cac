import { rounded } from "../../../base/numbers";
import type { ChannelCurve } from "../../../protocol/picture-intents";
import { cornerShares, valueAlong } from "../../../rig/curves";
import { tidy } from "../../../rig/tidy";
import { splitAt } from "../../picture/channel-curves";
import { easesProgress, progressOf } from "../../picture/key-list";
import { paused, playOf, resumed } from "./sequences";
import {
	extentOf,
	isSameShape,
	isSameState,
	isStepped,
	newKey,
	numberAt,
	type State,
	type Track,
	type TrackKey,
} from "./track";

/**
 * The keys that play the track from `from` to `to`, with one at each end.
 *
 * The runtimes follow a Bézier in ten straight pieces. Its two halves would have twenty, and stray by about 1% of the
 * change, so a curve that is cut becomes linear keys at its corners, unless it is to stay `smooth`.
 */
export function sliceOf(track: Track, from: number, to: number, smooth = false): TrackKey[] {
	const head = withKeyAt(track, track.keys, to, smooth).filter(({ time }) => time < to + SAME_KEY);
	return inForceFrom(withKeyAt(track, head, from, smooth), from).filter(({ time }) => time < to + SAME_KEY);
}

/** Of several keys at that time, only the last shows. */
export function inForceFrom(keys: readonly TrackKey[], from: number): TrackKey[] {
	const inForce = keys.findLastIndex(({ time }) => time < from + SAME_KEY);
	return keys.slice(Math.max(0, inForce));
}

/** In seconds. A cut this near to a key is at the key. */
export const SAME_KEY = 1e-6;

/** The keys with one at 0, which holds the setup pose if they start late. */
export function fromTheStart({ keys, setup }: Track): readonly TrackKey[] {
	return (keys[0]?.time ?? 1) > 0 ? [newKey(0, setup), ...keys] : keys;
}

/** Linear keys that play as the curve from `key` to `next` does. `key` is the first, and `next` is not among them. */
export function cornersOf(track: Track, key: TrackKey, next: TrackKey): TrackKey[] {
	if (typeof key.curve === "string") return [key];
	const times = key.curve
		.filter((channel) => !isStraight(channel))
		.flatMap(({ handles }) => cornerShares(handles))
		.map((share) => Math.fround(tidy(key.time + (next.time - key.time) * share)))
		.filter((time) => time > Math.fround(key.time) && time < Math.fround(next.time));
	const corners = [...new Set(times)].sort((one, other) => one - other);
	return [
		{ ...key, curve: "linear" },
		...corners.map((time) => newKey(time, between(track, key, next, time), "linear")),
	];
}

/** What shows at a time on the way from `key` to `next`. */
export function between(track: Track, key: TrackKey, next: TrackKey, time: number): State {
	const share = (time - key.time) / (next.time - key.time);
	const curves = typeof key.curve === "string" || easesProgress(track) ? [] : key.curve;
	const progress = progressOf(key, share);
	const blend = (from: number, to: number): number => from + (to - from) * progress;
	const values = key.values.map((from, at) => {
		const curve = curves[at];
		return curve ? valueAlong(curve, share) : blend(from, next.values[at] ?? from);
	});
	if (!key.run) return { values, held: key.held };
	const { start, length } = extentOf([key, next]);
	const numbers = Array.from({ length }, (_, at) =>
		rounded(blend(numberAt(key.run, start + at), numberAt(next.run, start + at)), DEFORM_DECIMALS),
	);
	return { values, held: key.held, run: { offset: start, numbers } };
}

export const DEFORM_DECIMALS = 5;

export function isStraight({ from, to, handles: [x1, y1, x2, y2] }: ChannelCurve): boolean {
	return Math.abs(from + (to - from) * x1 - y1) < 1e-6 && Math.abs(from + (to - from) * x2 - y2) < 1e-6;
}

export function movedBy(keys: readonly TrackKey[], seconds: number): TrackKey[] {
	return keys.map((key) => ({ ...key, time: exactTime(key.time + seconds) }));
}

/** A sum of times, without the noise of binary fractions. */
export function exactTime(seconds: number): number {
	return Math.round(seconds * 1e9) / 1e9 + 0;
}

/**
 * Joins keys that were put together from pieces. One that is not after the key before takes its place, unless the two
 * make a jump at the end of a move. One that only repeats what is held goes.
 */
export function joined(track: Track, pieces: readonly TrackKey[]): TrackKey[] {
	const inOrder: TrackKey[] = [];
	for (const key of pieces) {
		const [earlier, before] = [inOrder.at(-2), inOrder.at(-1)];
		const isAtOnce = before && key.time < before.time + SAME_KEY;
		const jumps = isAtOnce && earlier && !isStepped(track, earlier) && !isSameShape(before, key);
		if (isAtOnce && !jumps) inOrder.pop();
		inOrder.push(isAtOnce ? { ...key, time: before.time } : key);
	}
	const keys: TrackKey[] = [];
	for (const [index, piece] of inOrder.entries()) {
		const [before, next] = [keys.at(-1), inOrder[index + 1]];
		const showsOneFrame = next && next.time - piece.time < playOf(piece).delay + SAME_KEY;
		const key = showsOneFrame ? paused(piece, track.count) : piece;
		const repeats = before && isStepped(track, before) && isSameState(before, key) && playOf(key).delay === 0;
		if (!repeats || (next && !isStepped(track, key))) keys.push(key);
	}
	return keys;
}

function withKeyAt(track: Track, keys: readonly TrackKey[], time: number, smooth: boolean): readonly TrackKey[] {
	const index = keys.findLastIndex((key) => key.time < time + SAME_KEY);
	const [key, next] = [keys[index], keys[index + 1]];
	if (!key) return [newKey(time, track.setup), ...keys];
	if (key.time > time - SAME_KEY) return keys;
	return [...keys.slice(0, index), ...split(track, key, next, time, smooth), ...keys.slice(index + 1)];
}

function split(
	track: Track,
	key: TrackKey,
	next: TrackKey | undefined,
	time: number,
	smooth: boolean,
): readonly TrackKey[] {
	if (playOf(key).delay > 0) {
		return [key, ...resumed(key, time, track.count).filter((it) => !next || it.time < next.time - SAME_KEY)];
	}
	if (!next || isStepped(track, key)) {
		const held = { ...key, curve: "stepped" } as const;
		return [held, { ...held, time }];
	}
	const state = between(track, key, next, time);
	if (typeof key.curve === "string") return [key, newKey(time, state, "linear")];
	// A tint is written in steps of 1 in 255, so keys at the corners would bring it no nearer.
	if (!smooth && track.path[0] !== "slots") {
		return withKeyAt(track, [...cornersOf(track, key, next), next], time, false).slice(0, -1);
	}
	const halves = key.curve.map((channel) => splitAt(channel, (time - key.time) / (next.time - key.time)));
	const [early, late] = [halves.map(([half]) => half), halves.map(([, half]) => half)];
	return [{ ...key, curve: early }, newKey(time, state, late)];
}
