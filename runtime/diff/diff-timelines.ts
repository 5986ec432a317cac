import { lastAtOrBefore } from "../../core/base/numbers";
import { type CurvePoint, idOf, type KeyedValues } from "../parts";
import type { Pair } from "./diff-side";
import { COLOR_TOLERANCE } from "./frame-comparer";
import type { Edit } from "./rig-diff";
import { isSameSetting, ROUNDING } from "./same-setting";
import { SAME_INSTANT } from "./sample-times";

export interface TimelineEdit extends Edit {
	readonly timeline: string;
	readonly status: "changed" | "added" | "removed";
	readonly keyTimes: readonly number[];
}

/**
 * The timelines of an animation that set other values than before, in order of time. What they set is compared, and
 * not their keys: a key more on a straight line is no change, nor is "translate" split into its two axes.
 */
export function diffTimelines([before, after]: Pair<readonly KeyedValues[]>): TimelineEdit[] {
	const [olds, news] = [channelsById(before), channelsById(after)];
	const edits = new Map<string, TimelineEdit>();
	const add = ({ owner, kind, label }: KeyedValues, status: TimelineEdit["status"], times: number[]): void => {
		const keyTimes = [...new Set(times)].sort((one, other) => one - other);
		const message = `timeline "${label}" ${status === "changed" ? "has other keys" : `was ${status}`}`;
		const id = idOf(owner) + kind;
		if (times.length === 0 || edits.has(id)) return;
		edits.set(id, { ...owner, timeline: kind, status, time: keyTimes[0], keyTimes, message });
	};
	for (const timeline of after) {
		const pairs = counterparts(timeline, olds);
		const slack = timeline.owner.part === "slot" ? COLOR_TOLERANCE : ROUNDING;
		const times = pairs.flatMap(([old, now]) => (old ? differingKeys(old, now, slack) : keyTimesOf(now)));
		add(timeline, pairs.some(([old]) => old) ? "changed" : "added", times);
	}
	for (const timeline of before) {
		const lost = counterparts(timeline, news).filter(([now]) => !now);
		add(timeline, "removed", keyTimesOf(lost.flatMap(([, old]) => old)));
	}
	return [...edits.values()].sort((one, other) => (one.time ?? 0) - (other.time ?? 0));
}

type Curve = readonly CurvePoint[];

/** Of two timelines that key one thing, the later wins. */
function channelsById(timelines: readonly KeyedValues[]): ReadonlyMap<string, Curve> {
	return new Map(timelines.flatMap(({ owner, channels }) => [...channels].map(([id, at]) => [idOf(owner) + id, at])));
}

function counterparts(timeline: KeyedValues, others: ReadonlyMap<string, Curve>): [Curve | undefined, Curve][] {
	return [...timeline.channels].map(([id, curve]) => [others.get(idOf(timeline.owner) + id), curve]);
}

function keyTimesOf(points: Curve): number[] {
	return points.map(({ keyTime }) => keyTime);
}

/** A key that is off the other curve bends the stretch before it too, so keys are blamed before the ways between them. */
function differingKeys(before: Curve, after: Curve, slack: number): number[] {
	const isUntouched = ({ time, value }: CurvePoint, at: number): boolean =>
		time === after[at]?.time && value === after[at].value;
	if (before.length === after.length && before.every(isUntouched)) return [];
	const [come, gone] = [pointsOff(after, before, slack), pointsOff(before, after, slack)];
	const keys = [come, gone].map((points) => points.filter(({ isKey }) => isKey));
	return keyTimesOf([...keys, come, gone].find((points) => points.length > 0) ?? []);
}

/** The points whose value the other curve does not have at their instant. */
function pointsOff(points: Curve, other: Curve, slack: number): CurvePoint[] {
	const times = other.map(({ time }) => time);
	return points.filter(({ time, value }) => {
		const [from, to] = [time - SAME_INSTANT, time + SAME_INSTANT];
		const [first, last] = [lastAtOrBefore(times, from), lastAtOrBefore(times, to)];
		const near = other.slice(Math.max(first, 0), last + 1).map((point) => point.value);
		if (typeof value !== "number" || Number.isNaN(value)) return !near.some((it) => isSameSetting(it, value, slack));
		if (first >= 0) near[0] = numberAt(other, first, from);
		if (last >= 0) near.push(numberAt(other, last, to));
		return !near.some((it) => Number(it) <= value + slack) || !near.some((it) => Number(it) >= value - slack);
	});
}

/** `index` is the last point at or before `time`. */
function numberAt(curve: Curve, index: number, time: number): number {
	const [point, next] = [curve[index], curve[index + 1]];
	if (!point || !next) return Number(point?.value);
	const share = (time - point.time) / (next.time - point.time);
	return Number(point.value) + (Number(next.value) - Number(point.value)) * share;
}
