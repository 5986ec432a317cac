import { rounded } from "../../core/base/numbers";
import { itemAt } from "../adapters/item-at";
import type { EventKey } from "../description";
import { shortestDecimal } from "../inspect/key-times";
import { askBoth, type DiffSide, type Pair } from "./diff-side";
import type { FrameComparer } from "./frame-comparer";
import type { Change, PoseDiff } from "./rig-diff";
import { SAME_INSTANT, sampleTimes } from "./sample-times";
import { Tally } from "./tally";

export interface DiffPlan {
	readonly sides: Pair<DiffSide>;
	readonly comparer: FrameComparer;
	readonly outfits: readonly (readonly string[])[];
	readonly physics: boolean;
}

export async function diffAnimation(animation: string, plan: DiffPlan): Promise<PoseDiff> {
	const { sides, comparer, outfits, physics } = plan;
	const landmarks = await askBoth(sides, (side) => landmarksOf(animation, side));
	const times = sampleTimes(landmarks.flat());
	const tally = new Tally(comparer.tolerance, times);
	for (const skins of outfits) {
		for (let first = 0; first < times.length; first += BATCH_FRAMES) {
			const batch = times.slice(first, first + BATCH_FRAMES);
			const [olds, news] = await askBoth(sides, ({ poser }) =>
				poser.call("frames", { animation, skins, physics }, batch),
			);
			for (const [index, time] of batch.entries()) {
				tally.addSample(comparer.compare([itemAt(olds, index), itemAt(news, index)]), skins, time);
			}
		}
	}

	const [before, after] = await askBoth(sides, async ({ poser }) =>
		shortestDecimal(await poser.call("duration", animation)),
	);
	if (Math.abs(before - after) > SAME_INSTANT) {
		const message = `lasts ${rounded(after)} s, was ${rounded(before)} s`;
		tally.addChange({ kind: "duration", time: after, message });
	}
	const [olds, news] = await askBoth(sides, ({ poser }) => poser.call("events", animation));
	for (const change of eventChanges(olds, news)) tally.addChange(change);
	return tally.result();
}

/** Frames are asked for this many at a time, which bounds the memory that they take. */
const BATCH_FRAMES = 24;

/** A sequence whose last key ends the animation is watched for this many seconds more, or its delay would never show. */
const SEQUENCE_RUN_OUT = 1;

/** The times of the keys, and those at which a sequence turns to another frame. */
async function landmarksOf(animation: string, { poser }: DiffSide): Promise<number[]> {
	const timelines = await poser.call("timelines", animation);
	const duration = await poser.call("duration", animation);
	const runsOut = timelines.some(
		({ kind, keyTimes }) => kind === "sequence" && Math.fround(keyTimes.at(-1) ?? 0) >= duration,
	);
	const strips = await poser.call("sequenceStrips", animation, duration + (runsOut ? SEQUENCE_RUN_OUT : 0));
	return [
		...timelines.flatMap(({ keyTimes }) => keyTimes),
		...strips.flatMap(({ frames }) => frames.map(({ time }) => time)),
	];
}

function* eventChanges(before: readonly EventKey[], after: readonly EventKey[]): Generator<Change> {
	const [gone, come] = [withoutMatches(before, after), withoutMatches(after, before)];
	for (const event of come) {
		const old = gone.findIndex((other) => isSameFiring(event, other));
		if (old >= 0) gone.splice(old, 1);
		const what = old >= 0 ? "has other values" : "now fires";
		yield { kind: "events", time: event.time, message: `event "${event.name}" ${what}` };
	}
	for (const { time, name } of gone) yield { kind: "events", time, message: `event "${name}" no longer fires` };
}

function withoutMatches(events: readonly EventKey[], others: readonly EventKey[]): EventKey[] {
	const unused = [...others];
	return events.filter((event) => {
		const match = unused.findIndex((other) => isSameFiring(event, other) && hasSameValues(event, other));
		if (match >= 0) unused.splice(match, 1);
		return match < 0;
	});
}

function isSameFiring(one: EventKey, other: EventKey): boolean {
	return one.name === other.name && Math.abs(one.time - other.time) <= SAME_INSTANT;
}

function hasSameValues(one: EventKey, other: EventKey): boolean {
	return (
		(["int", "string", "audio"] as const).every((field) => one[field] === other[field]) &&
		(["float", "volume", "balance"] as const).every((field) => rounded(one[field]) === rounded(other[field]))
	);
}
