import { memoised } from "../../base/memoised";
import type { Motion } from "../../motion/motion";
import { segmentsOf } from "../../rig/curves";
import { isOnFrame, SAME_TIME } from "../../rig/frames";
import type { Rig } from "../../rig/rig";
import { endOf, type Timeline } from "../../rig/timelines";
import { handleScaleOf, POWERS_OF_TEN, valuesOf } from "./key-edits";

/** Why a whole animation, or a few of its timelines, run on for so long. */
export interface Mistimed {
	/** The longest timeline and the likeliest unit come first. */
	readonly inOtherUnit?: { readonly timelines: readonly Timeline[]; readonly units: readonly Unit[] };
	readonly lateKeys: readonly { readonly timeline: Timeline; readonly divisor: number }[];
	/** When the timelines end that are not at fault, or 0 when there are none. */
	readonly othersEnd: number;
}

export interface Unit {
	readonly name: string;
	readonly perSecond: number;
}

/** Two rules share this, so that a long timeline gets one explanation. */
export function findMistimed(motion: Motion, rig: Rig): Mistimed {
	return isOrdinary(motion) || motion.isPlayedBySlider ? { lateKeys: [], othersEnd: 0 } : explainLength(motion, rig);
}

const explainLength = memoised((motion: Motion, rig: Rig): Mistimed => {
	const timed = motion.timelines.filter((it) => endOf(it) > 0).sort((a, b) => endOf(b) - endOf(a));
	const units = unitsOfAll(timed, rig.header.fps);
	if (units.length > 0) return { inOtherUnit: { timelines: timed, units }, lateKeys: [], othersEnd: 0 };
	const lateCount = countLate(timed.map(endOf));
	const others = timed.slice(lateCount);
	const guesses = timed.slice(0, lateCount).flatMap((timeline) => bestGuess(timeline, others, rig) ?? []);
	const unit = guesses.find((guess) => guess.unit)?.unit;
	const timelines = guesses.filter((guess) => guess.unit?.name === unit?.name).map(({ timeline }) => timeline);
	return {
		inOtherUnit: unit && { timelines, units: [unit] },
		lateKeys: guesses.filter((guess) => !guess.unit),
		othersEnd: others[0] ? endOf(others[0]) : 0,
	};
});

/** In seconds. Few animations are longer, and those have keys between the whole seconds too. */
const LONG = 15;

/** Nearly every animation is short, and has several timelines that run to its end. */
function isOrdinary({ duration, timelines }: Motion): boolean {
	let toTheEnd = 0;
	return duration < LONG / 3 && timelines.some((timeline) => endOf(timeline) === duration && ++toTheEnd > 2);
}

/** The units that all the times may be in; or none, when they pass for seconds. */
function unitsOfAll(longestFirst: readonly Timeline[], fps: number): Unit[] {
	const ends = longestFirst.map(endOf);
	const [end = 0, typicalEnd = 0] = [ends[0], ends[ends.length >> 1]];
	// When a few late timelines make it long, the fault lies with them.
	if (end < LONG / 3 || (typicalEnd < LONG / 3 && end >= 5 * typicalEnd && !paceOf(longestFirst).isWhole)) return [];
	const { keys, isWhole, wholeShare, shortestGap } = paceOf(longestFirst);
	const meanGap = ends.reduce((sum, it) => sum + it) / keys;
	// People key short animations at whole seconds too, but not with so many keys.
	const isCounted = isWhole && (end >= LONG || (end >= LONG / 2 && keys >= 12) || keys >= 24);
	const isSlow = end >= LONG && meanGap >= 2 && (wholeShare >= 0.5 || (shortestGap >= 0.5 && keys >= 24));
	if (!isCounted && !isSlow && !(meanGap >= LONG && typicalEnd >= 4 * LONG)) return [];
	const [frames, milliseconds] = unitsAt(fps);
	if (end < 100) return [frames];
	return end / fps > LONG || shortestGap >= 1000 / fps - 1 ? [milliseconds, frames] : [frames, milliseconds];
}

function unitsAt(fps: number): [Unit, Unit] {
	return [
		{ name: "frames", perSecond: fps },
		{ name: "milliseconds", perSecond: 1000 },
	];
}

/** Of the keys after 0 s. */
interface Pace {
	readonly keys: number;
	/** The share of them whose time is a whole number. */
	readonly wholeShare: number;
	readonly isWhole: boolean;
	readonly shortestGap: number;
}

function paceOf(timelines: readonly Timeline[]): Pace {
	let [keys, whole, shortestGap] = [0, 0, Number.POSITIVE_INFINITY];
	for (const timeline of timelines) {
		let before = 0;
		for (const { time } of timeline.keys) {
			if (!(time > before)) continue;
			keys++;
			if (Number.isInteger(time)) whole++;
			shortestGap = Math.min(shortestGap, time - before);
			before = time;
		}
	}
	return { keys, wholeShare: whole / keys, isWhole: whole === keys, shortestGap };
}

/** How many of the longest timelines, no more than half, end far later than the rest. */
function countLate(latestFirst: readonly number[]): number {
	const isAhead = (count: number, by: number): boolean =>
		(latestFirst[count - 1] ?? 0) > by * (latestFirst[count] ?? 0);
	for (let count = Math.min(latestFirst.length >> 1, MOST_LATE); count > 1; count--) {
		if (isAhead(count, 4) && (count === 2 || (latestFirst[count - 1] ?? 0) >= LONG)) return count;
	}
	return isAhead(1, 1.25) ? 1 : 0;
}

const MOST_LATE = 20;

/** One way in which a timeline's times may be mistyped: all of them in a `unit`, or only the last one. */
interface Guess {
	readonly timeline: Timeline;
	readonly divisor: number;
	readonly unit?: Unit;
	/** False when an animator may well have meant the times as they are. */
	readonly isOdd: boolean;
	/** Whether its handles are where the keys would be. */
	readonly fitsHandles: boolean;
}

/** Of the guesses that the other timelines bear out, the one that fits them best. */
function bestGuess(timeline: Timeline, others: readonly Timeline[], rig: Rig): Guess | undefined {
	const { fps } = rig.header;
	const end = endOf(timeline);
	const ends = others.map(endOf);
	const othersEnd = ends[0] ?? timeline.keys.at(-2)?.time ?? 0;
	const isAbsurd = end >= LONG && end >= 5 * othersEnd;
	if (others.length === 0 && !isAbsurd) return undefined;
	const keepsToFrames = ends.every((time) => isOnFrame(time, fps));
	const scored = guessesAt(timeline, others, rig).flatMap((guess) => {
		const meant = end / guess.divisor;
		const sharedEnd = ends.findIndex((time) => Math.abs(time - meant) < SAME_TIME);
		const isAmongOthers = meant <= 1.25 * othersEnd && (!keepsToFrames || isOnFrame(meant, fps));
		const standsOut = guess.isOdd && isAmongOthers && others.length >= 3;
		if (!(sharedEnd === 0 || standsOut || isAbsurd)) return [];
		const evidence = [sharedEnd >= 0, isAmongOthers, isOnFrame(meant, fps), guess.fitsHandles].filter(Boolean).length;
		return [{ guess, score: evidence - Math.abs(Math.log10(meant / (othersEnd || 1))) }];
	});
	return scored.sort((a, b) => b.score - a.score)[0]?.guess;
}

function guessesAt(timeline: Timeline, others: readonly Timeline[], { version, header }: Rig): Guess[] {
	const end = endOf(timeline);
	const before = timeline.keys.at(-2)?.time ?? 0;
	const isTwiceAsLong = others.every((other) => end >= 2 * endOf(other));
	const segments = segmentsOf(timeline, version);
	const lastHandle = segments.find(({ next }) => next.time === end)?.handles?.[2];
	const handlesFollow = lastHandle !== undefined && lastHandle > (before + end) / 2;
	const ofLastKey = POWERS_OF_TEN.filter((divisor) => end / divisor > before).map((divisor): Guess => {
		const fitsHandles = lastHandle !== undefined && lastHandle <= end / divisor + SAME_TIME;
		return {
			timeline,
			divisor,
			fitsHandles,
			isOdd: fitsHandles || (isTwiceAsLong && !handlesFollow && !endsWithPause(timeline)),
		};
	});
	const { isWhole, keys } = paceOf([timeline]);
	const units = unitsAt(header.fps).filter(({ perSecond }) => end / keys / perSecond >= SHORTEST_GAP);
	const ofUnit = (isWhole || end >= LONG ? units : []).map((unit): Guess => {
		const fitsHandles = Math.abs(Math.log2(handleScaleOf(segments) * unit.perSecond)) < 0.5;
		const isOdd = fitsHandles || (isTwiceAsLong && !paceOf(others).isWhole);
		return { timeline, divisor: unit.perSecond, unit, fitsHandles, isOdd };
	});
	return [...ofLastKey, ...ofUnit];
}

/** In seconds: keys are seldom closer on average than the frames of a fast screen. */
const SHORTEST_GAP = 0.008;

/** Animators repeat a key much later to make an animation longer, as between two blinks. */
function endsWithPause({ keys }: Timeline): boolean {
	const [before, last] = keys.slice(-2).map((key) => valuesOf(key).map(({ name, text }) => name + text));
	return before?.join() === last?.join();
}
