import { lastAtOrBefore } from "../../../base/numbers";
import type { Axes } from "../../../protocol/world-transform";
import { between, cornersOf, exactTime, fromTheStart, joined } from "../tracks/cut";
import { mapValues, newKey, type Track, type TrackKey } from "../tracks/track";
import { alignmentOf, type Symmetry } from "./symmetry";

/** The tracks of one bone, as those of its counterpart. */
export function mirrorBone(tracks: readonly Track[], symmetry: Symmetry, instant: number): Track[] {
	const { other, step, own, turn, shear } = symmetry;
	const stretch: Axes = alignmentOf(own) === "crossed" ? { a: 0, b: 1, c: 1, d: 0 } : { a: 1, b: 0, c: 0, d: 1 };
	const skew = { a: stretch.a * shear, b: stretch.b * shear, c: stretch.c * shear, d: stretch.d * shear };
	const byName = new Map<string, Track>();
	for (const track of tracks) {
		for (const [name, mirrored] of mirrorTrack(track, turn, { translate: step, scale: stretch, shear: skew })) {
			const known = byName.get(name);
			byName.set(name, known ? sumOf(known, mirrored, instant) : mirrored);
		}
	}
	return [...byName].map(([name, track]) => ({ ...track, path: ["bones", other.name, name] }));
}

/** Scale and shear go along a bone's own axes, so they have no mirror image on axes that are at a slant to those. */
export function losesShape({ kind, keys }: Track, { own }: Symmetry): boolean {
	if (alignmentOf(own) !== "slanted") return false;
	if (kind.name.startsWith("shear")) return keys.some(({ values }) => values.some((it) => it !== 0));
	return kind.name.startsWith("scale") && keys.some(({ values: [x, y = 1] }) => x !== y);
}

/** By the name of the timeline. A step along x alone may become one along each axis. */
function mirrorTrack(track: Track, turn: number, changes: Readonly<Record<string, Axes>>): [string, Track][] {
	const { name } = track.kind;
	const times = (factor: number): Track => mapValues(track, ([value = 0]) => [value * factor]);
	if (name === "rotate") return [[name, times(turn)]];
	const [, family = "", axis] = /^(translate|scale|shear)([xy])?$/.exec(name) ?? [];
	const change = changes[family];
	if (!change) return [[name, track]];
	const { a, b, c, d } = change;
	if (axis) {
		const shares = Object.entries(axis === "x" ? { x: a, y: c } : { x: b, y: d });
		return shares.filter(([, share]) => Math.abs(share) > 1e-9).map(([to, share]) => [family + to, times(share)]);
	}
	const source = a * b === 0 && c * d === 0 ? track : timedAlike(track);
	return [[name, mapValues(source, ([x = 0, y = 0]) => [a * x + b * y, c * x + d * y], a === 0 ? [1, 0] : [])]];
}

/** Curves add up to a curve only when their handles are at the same times. */
function timedAlike(track: Track): Track {
	const keys = track.keys.flatMap((key, index) => {
		const [[x, y], next] = [typeof key.curve === "string" ? [] : key.curve, track.keys[index + 1]];
		const differ = x && y && (x.handles[0] !== y.handles[0] || x.handles[2] !== y.handles[2]);
		return differ && next ? cornersOf(track, key, next) : key;
	});
	return { ...track, keys };
}

/** Of two tracks of one channel, as linear keys at every corner of either. */
function sumOf(one: Track, other: Track, instant: number): Track {
	const lines = [one, other].map((track) => {
		const keys = fromTheStart(track).flatMap((key, index, all): TrackKey[] => {
			const next = all[index + 1];
			if (!next) return [key];
			if (key.curve !== "stepped") return cornersOf(track, key, next);
			const level = { ...key, curve: "linear" } as const;
			return [level, { ...level, time: Math.max(key.time, exactTime(next.time - instant)) }];
		});
		return { keys, times: keys.map(({ time }) => time) };
	});
	const sumAt = (time: number): number =>
		lines.reduce((sum, { keys, times }) => {
			const index = lastAtOrBefore(times, time);
			const [key, next] = [keys[index], keys[index + 1]];
			return sum + ((key && next ? between(one, key, next, time) : key)?.values[0] ?? 0);
		}, 0);
	const times = [...new Set(lines.flatMap((line) => line.times))].sort((early, late) => early - late);
	const keys = times.map((time) => newKey(time, { values: [sumAt(time)], held: {} }, "linear"));
	return { ...one, keys: joined(one, keys) };
}
