import { rounded } from "../../base/numbers";
import { replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { Fix, TextEdit } from "../../protocol/problem";
import type { FormatVersion } from "../../protocol/version";
import { HANDLE_ROUNDING, type Segment, segmentsOf } from "../../rig/curves";
import type { Key, Timeline } from "../../rig/timelines";

/** While its problem lasts, a fix holds its keys and is worked out on every keystroke. So none rewrites more than a person would. */
export function areTooManyToRewrite(timelines: readonly Timeline[]): boolean {
	return timelines.reduce((count, { keys }) => count + keys.length, 0) > 20_000;
}

/** The rules that speak of a curve when only its key is wrong. */
export const STALE_CURVES = ["curve-handle-outside-segment", "curve-handles-left-behind", "curve-in-fractions"];

/** What a lost decimal point multiplies a number by. */
export const POWERS_OF_TEN = [10, 100, 1000];

/** Divides a timeline's times, and its handles and delays too where those are in the same unit. */
export function dividedTimes(timeline: Timeline, divisor: number, version: FormatVersion): TextEdit[] {
	const segments = segmentsOf(timeline, version);
	const divide = (time: number): number => time / divisor;
	const hasLargeHandles = handleScaleOf(segments) > 1 / Math.sqrt(divisor);
	const numbers = timeline.keys.flatMap(({ node }) => {
		const delay = node.member("delay");
		return [node.member("time") ?? [], delay && (delay.number ?? 0) >= SHORTEST_DELAY_IN_FRAMES ? delay : []].flat();
	});
	return [
		...numbers.flatMap((node) => changed(node, divide)),
		...(hasLargeHandles ? segments.flatMap((segment) => movedHandles(segment, divide)) : []),
	];
}

const SHORTEST_DELAY_IN_FRAMES = 0.5;

/** Moves a key to an earlier time. The handles before it stay if they fit there, as they do when only the time is mistyped. */
export function moveKeyBack(timeline: Timeline, key: Key, time: number, version: FormatVersion): Fix {
	const before = timeline.keys[key.index - 1];
	const [segment] = before ? segmentsOf({ ...timeline, keys: [before, key] }, version) : [];
	const start = before?.time ?? 0;
	const squeeze = (x: number): number => start + ((x - start) * (time - start)) / (key.time - start);
	const handles = segment?.handles && segment.handles[2] > time + HANDLE_ROUNDING ? movedHandles(segment, squeeze) : [];
	const timeNode = key.node.member("time");
	const edits = [...handles, ...(timeNode ? changed(timeNode, () => time) : [])];
	return { title: `Change ${key.time} to ${rounded(time)}`, safe: false, edits };
}

/** Edits for the time of each handle. `move` is also told whether that is the second handle of its channel. */
export function movedHandles({ curve, handles }: Segment, move: (x: number, isSecond: boolean) => number): TextEdit[] {
	if (!handles) return [];
	return curve
		.items()
		.flatMap((item, index) => (index % 2 === 0 ? changed(item, (x) => move(x, index % 4 === 2)) : []));
}

/** The times of the handles over those of their keys: about 1 when they agree, and NaN when there are no handles. */
export function handleScaleOf(segments: readonly Segment[]): number {
	let [ofHandles, ofKeys] = [0, 0];
	for (const { key, next, handles } of segments) {
		if (!handles) continue;
		ofHandles += handles[0] + handles[2];
		ofKeys += key.time + next.time;
	}
	return ofHandles / ofKeys;
}

/** The handle before a last key that goes from `old` to `meant`. It moves too, unless it is nearer to `meant` already. */
export function closingHandle(y: number, old: number, meant: number): number {
	return Math.abs(y - old) < Math.abs(y - meant) ? y + meant - old : y;
}

/** A key's members, but for its time and its curve. */
export function valuesOf({ node }: Key): JsonNode[] {
	return node.members().filter(({ name }) => !/^(time|curve|c[234])$/.test(name));
}

/** Nothing when the number stays as it is. */
export function changed(node: JsonNode, change: (value: number) => number): TextEdit[] {
	const value = rounded(change(node.number ?? Number.NaN));
	return !Number.isFinite(value) || node.number === undefined || value === node.number
		? []
		: [replaceValue(node, String(value))];
}
