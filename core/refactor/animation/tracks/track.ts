import type { Field } from "../../../format/types";
import type { JsonValue } from "../../../json/plain-value";
import { TRAITS } from "../../../protocol/version";
import { labelOf, type Timeline } from "../../../rig/timelines";
import type { Changes } from "../../patch-json";
import { easesProgress, type KeyList, type ListedKey } from "../../picture/key-list";

/** A timeline whose keys are plain values. An operation makes a new one, and `writeTracks` works out the text. */
export interface Track extends KeyList {
	/** What it was read from, if anything. */
	readonly timeline: Timeline | undefined;
	/** The names that lead from the animation to where it is to stand. */
	readonly path: readonly string[];
	readonly keys: readonly TrackKey[];
	/** The keys as they were read. */
	readonly written: readonly TrackKey[];
	/** What shows before its first key. */
	readonly setup: State;
	/** How many frames its sequence has, or vertices its deform. Otherwise 0. */
	readonly count: number;
}

export interface TrackKey extends Omit<ListedKey, "changes">, State {
	/** Always empty: the writer finds them. */
	readonly changes: Changes;
}

/** What a key sets. */
export interface State {
	/** One for each channel. A 3.8 rotation counts whole turns as 4.x does. */
	readonly values: readonly number[];
	/** The members that hold until the next key, with their defaults: an attachment's name, an IK's bend. */
	readonly held: Changes;
	/** Only in a deform. */
	readonly run?: Run;
}

export interface Run {
	readonly offset: number;
	readonly numbers: readonly number[];
}

export function pathOf({ node }: Timeline): string[] {
	return node.path.slice(2).map(String);
}

export function labelOfTrack({ timeline, path }: Track): string {
	return timeline ? labelOf(timeline) : path.join(" ");
}

/** A key that no text stands behind. */
export function newKey(time: number, { values, held, run }: State, curve: TrackKey["curve"] = "stepped"): TrackKey {
	return { time, values, held, run, curve, changes: {} };
}

/** Events and physics resets happen at a time, and set nothing. */
export function isOfMoments({ kind }: Track): boolean {
	return kind.name === "events" || kind.name === "reset";
}

export function turnsShortWay({ kind, version }: KeyList): boolean {
	return kind.name === "rotate" && TRAITS.shortWayRotation[version];
}

/** Whether the key's values stay as they are until the next. */
export function isStepped({ kind }: Track, { curve }: TrackKey): boolean {
	return curve === "stepped" || kind.channels.length === 0;
}

export function isSameState(one: State, other: State): boolean {
	return isSameShape(one, other) && holdsTheSame(one, other);
}

/** Whether what a curve would lead from the one to the other is the same in both. */
export function isSameShape(one: State, other: State): boolean {
	const covers = (run?: Run, cover?: Run): boolean =>
		!run || run.numbers.every((value, index) => value === numberAt(cover, run.offset + index));
	return (
		one.values.every((value, index) => Math.abs(value - (other.values[index] ?? 0)) < SAME_VALUE) &&
		covers(one.run, other.run) &&
		covers(other.run, one.run)
	);
}

/** What sums of decimals leave over. */
export const SAME_VALUE = 1e-9;

export function holdsTheSame({ held }: State, other: State): boolean {
	return [...Object.keys(held), ...Object.keys(other.held)].every((name) => isSameJson(held[name], other.held[name]));
}

export function isSameJson(one: JsonValue | undefined, other: JsonValue | undefined): boolean {
	return one === other || (typeof one === "object" && JSON.stringify(one) === JSON.stringify(other));
}

/** The displacement at an index of the whole deform. */
export function numberAt(run: Run | undefined, index: number): number {
	return (run && index >= run.offset && run.numbers[index - run.offset]) || 0;
}

/** From the first index that any of the runs sets to the one after the last. */
export function extentOf(states: readonly State[]): { start: number; length: number } {
	let [start, end] = [Number.POSITIVE_INFINITY, 0];
	for (const { run } of states) {
		if (run?.numbers.length)
			[start, end] = [Math.min(start, run.offset), Math.max(end, run.offset + run.numbers.length)];
	}
	return end > start ? { start, length: end - start } : { start: 0, length: 0 };
}

/**
 * Passes the values of every key, and of every handle, through a change that keeps straight lines straight. `timedBy`
 * gives, for each channel, the one whose handles lend it their times.
 */
export function mapValues(
	track: Track,
	change: (values: readonly number[]) => number[],
	timedBy: readonly number[] = [],
): Track {
	const keys = track.keys.map((key): TrackKey => {
		const { curve } = key;
		if (typeof curve === "string" || easesProgress(track)) return { ...key, values: change(key.values) };
		const [from, to] = [change(curve.map((it) => it.from)), change(curve.map((it) => it.to))];
		const [y1, y2] = [change(curve.map((it) => it.handles[1])), change(curve.map((it) => it.handles[3]))];
		const channels = curve.map((channel, at) => {
			const [x1, , x2] = (curve[timedBy[at] ?? at] ?? channel).handles;
			return { ...channel, from: from[at] ?? 0, to: to[at] ?? 0, handles: [x1, y1[at] ?? 0, x2, y2[at] ?? 0] as const };
		});
		return { ...key, values: change(key.values), curve: channels };
	});
	return { ...track, keys };
}

/** The fields of a key that are neither its time, its curve, nor eased by that. */
export function heldFields({ kind, version }: KeyList): Field[] {
	const eased = new Set(kind.channels.map(({ field }) => field));
	return [...kind.key.fields[version].values()].filter(
		({ name, renamedTo }) => !NEVER_HELD.test(name) && !eased.has(name) && !(renamedTo && eased.has(renamedTo)),
	);
}

const NEVER_HELD = /^(time|curve|c[234]|offset|vertices)$/;
