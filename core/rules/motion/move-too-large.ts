import { memoised } from "../../base/memoised";
import { rounded } from "../../base/numbers";
import type { Motion } from "../../motion/motion";
import type { Rig } from "../../rig/rig";
import { sizeOf } from "../../rig/rig-size";
import type { Key, Timeline } from "../../rig/timelines";
import { POLE_TIMELINES } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";
import { POWERS_OF_TEN } from "./key-edits";

export const moveTooLarge: Rule = {
	code: "move-too-large",
	severity: "suspicion",
	effect: "misplays",
	what: "One number of a translate key stands far out from the keys around it. It is also far from its own handles, or is exactly ten times another key, or has fewer decimals than the others, or dwarfs the rest of its timeline or the skeleton.",
	why: "Its decimal point was probably lost, and the bone shoots away and back.",
	example: {
		at: `${POLE_TIMELINES}/translate`,
		bad: '[ { "x": 10.25 }, { "time": 0.5, "x": 1275 }, { "time": 1, "x": 10.25 } ]',
		good: '[ { "x": 10.25 }, { "time": 0.5, "x": 12.75 }, { "time": 1, "x": 10.25 } ]',
	},
	check: {
		timelineInMotion(timeline, { rig, motion, report }): void {
			if (!isMove(timeline)) return;
			for (const spike of spikesIn(timeline)) {
				const { key, field, value, beside } = spike;
				const isWrong = (written: number): boolean => isSlip({ ...spike, value: written }, timeline, motion, rig);
				const at = key.node.member(field);
				if (!at || !isWrong(value)) continue;
				const meant = likelyValues(spike).filter((it, index) => index === 0 || !isWrong(it));
				const around = timeline.keys.length > 1 ? `, and the keys beside it by ${beside} at most` : "";
				report({
					at,
					message: `This key moves the bone by ${value}${around}. Did you mean ${meant[0]}?`,
					moment: motion.momentOf(timeline, key.time),
					explains: { within: [timeline.node], codes: ["loop-does-not-close", "curve-handles-left-behind"] },
					fix: () => meant.map((it) => changeTo(at, it, false)),
				});
			}
		},
	},
};

const isMove = ({ kind: { name } }: Timeline): boolean =>
	name === "translate" || name === "translatex" || name === "translatey";

/** A number that is larger than those of the keys on both sides, and that has no handle near it. */
interface Spike {
	readonly key: Key;
	readonly field: string;
	readonly value: number;
	/** The size of the larger neighbour. */
	readonly beside: number;
	/** Whether both neighbours move the bone to the same side as this key does. */
	readonly isOnAPlateau: boolean;
	/** The values of the handles that belong to this key. */
	readonly handles: readonly number[];
}

function spikesIn({ kind, keys }: Timeline): Spike[] {
	const spikes: Spike[] = [];
	for (let channel = 0; channel < kind.channels.length; channel++) {
		const field = kind.channels[channel]?.name ?? "";
		let previous: Key | undefined;
		let before = 0;
		let value = keys[0]?.node.numberOr(field, 0) ?? 0;
		for (const key of keys) {
			const after = key.index + 1 < keys.length ? (keys[key.index + 1]?.node.numberOr(field, 0) ?? 0) : 0;
			const size = Math.abs(value);
			const beside = Math.max(Math.abs(before), Math.abs(after));
			// Reading the handles is slow, and most numbers have too many decimals to have lost one.
			if (size >= LEAST && size > beside && (size > 5 * beside || decimalsOf(value) < 2)) {
				const leaving = handleOf(key, channel * 4 + 1);
				const arriving = isNear(leaving, value) ? leaving : handleOf(previous, channel * 4 + 3);
				// The editor keeps handles with their key, so a key that has one near was put there on purpose.
				if (!isNear(arriving, value)) {
					const handles = [arriving, leaving].filter((y) => !Number.isNaN(y));
					spikes.push({ key, field, value, beside, isOnAPlateau: before * value > 0 && after * value > 0, handles });
				}
			}
			previous = key;
			before = value;
			value = after;
		}
	}
	return spikes;
}

/** Ten times a move of one unit. */
const LEAST = 10;

/** NaN when the key has no Bézier. */
function handleOf(key: Key | undefined, index: number): number {
	return key?.curve?.kind === "array" ? (key.curve.numbers(index, index + 1)[0] ?? Number.NaN) : Number.NaN;
}

const isNear = (handle: number, value: number): boolean => Math.abs(handle - value) < Math.abs(value) / 2;

/** Counted up to 3, and without the noise of binary fractions. */
function decimalsOf(value: number): number {
	for (let count = 0, scaled = value; count < 3; count++, scaled *= 10) {
		if (Math.abs(scaled - Math.round(scaled)) <= Math.abs(scaled) * FLOAT32_NOISE) return count;
	}
	return 3;
}

const FLOAT32_NOISE = 2e-7;

/** Of one or two significant digits, as animators type on purpose. */
function isRound(value: number): boolean {
	return Number(value.toPrecision(2)) === value;
}

function isSlip(spike: Spike, timeline: Timeline, motion: Motion, rig: Rig): boolean {
	const { value, beside, isOnAPlateau, handles } = spike;
	if (handles.some((y) => isNear(y, value))) return false;
	if (handles.length > 0 && handlesDisown(spike)) return true;
	const size = Math.abs(value);
	const decimals = decimalsOf(value);
	const { largest, usualDecimals, onSameAxis, hasTenth } = habitsAround(spike, timeline);
	// Keys often repeat a value, and three digits seldom agree by chance.
	if (hasTenth && !isRound(value)) return true;
	if (size <= 2 * beside) return false;
	// Among numbers of two decimals, one whose point has slipped has fewer.
	if (size > 5 * largest && onSameAxis >= 2 && usualDecimals >= 2 && (decimals !== 2 || usualDecimals > 2)) return true;
	const rigSize = sizeOf(rig) || Number.POSITIVE_INFINITY;

	const leavesTheRig = size > 5 * largest && size > (largest > 0 ? 2 : 4) * rigSize;
	if (leavesTheRig || decimals >= 2) return leavesTheRig;
	if (size > 10 * largest && !isRound(value) && size > rigSize / 2) return true;

	if (decimals < usualDecimals && usualDecimals >= 2 && isOnAPlateau && size > 3 * beside) return true;
	if (decimals === 0 && usualDecimals >= 2 && size >= Math.min(100, rigSize / 4))
		return size > 4 * beside && (size > 1.5 * largest || (!isRound(value) && size > 20 * beside));

	// One number in ten has a single decimal by chance, so it must also stand far out from other keys.
	if (isRound(value)) return false;
	const hasKeysToTop = decimals === 0 || timeline.keys.length > 1;
	const topsTheTimeline = hasKeysToTop && decimals < usualDecimals && size > 4 * beside && size > 2.5 * largest;
	return topsTheTimeline || (size > 2 * largest && size > 2 * secondLargestMove(motion));
}

/** Of the other numbers of the keys nearby, where they are not 0. */
interface Habits {
	largest: number;
	usualDecimals: number;
	onSameAxis: number;
	/** Whether one on the same axis has the spike's digits, at a tenth of its size. */
	hasTenth: boolean;
}

function habitsAround({ key, field, value }: Spike, { kind, keys }: Timeline): Habits {
	const habits = { largest: 0, usualDecimals: 0, onSameAxis: 0, hasTenth: false };
	for (const other of keys.slice(Math.max(key.index - NEARBY, 0), key.index + NEARBY)) {
		for (const { name } of kind.channels) {
			const size = Math.abs(other.node.numberOr(name, 0));
			if (!size || (other === key && name === field)) continue;
			habits.largest = Math.max(habits.largest, size);
			habits.usualDecimals = Math.max(habits.usualDecimals, decimalsOf(size));
			if (name !== field) continue;
			// Two keys that hold one value are one sign of a habit.
			if (keys[other.index - 1]?.node.numberOr(name, 0) !== other.node.numberOr(name, 0)) habits.onSameAxis++;
			habits.hasTenth ||= Math.abs((size * 10) / Math.abs(value) - 1) < 1e-5;
		}
	}
	return habits;
}

/** How many keys on each side show a timeline's habits. */
const NEARBY = 16;

/** Infinite unless the animation has enough moves with decimals to show a habit. */
const secondLargestMove = memoised(({ timelines }: Motion) => {
	let [largest, second, withDecimals] = [0, 0, 0];
	for (const { kind, keys } of timelines.filter(isMove)) {
		for (const { node } of keys) {
			for (const { name } of kind.channels) {
				const size = Math.abs(node.numberOr(name, 0)) || 0;
				if (withDecimals < 4 && decimalsOf(size) > 1) withDecimals++;
				second = Math.max(second, Math.min(size, largest));
				largest = Math.max(largest, size);
			}
		}
	}
	return withDecimals < 4 ? Number.POSITIVE_INFINITY : second;
});

/** Whether the handles are where the key would be with its decimal point. */
function handlesDisown({ value, beside, handles }: Spike): boolean {
	if (handles.length === 2 && decimalsOf(value) < 2 && Math.abs(value) > 2 * beside) return true;
	if (handles.some((y) => Math.abs((y * 10) / value - 1) <= 1 / 50)) return true;
	const areFarShort = handles.every((y) => Math.abs(y) < Math.abs(value) / 3 && decimalsOf(y) > decimalsOf(value));
	if (areFarShort && decimalsOf(value) < 2) return true;
	const slack = decimalsOf(value) < 2 ? 1 / 2 : 1 / 50;
	return POWERS_OF_TEN.some((divisor) => handles.every((y) => Math.abs((y * divisor) / value - 1) <= slack));
}

/** The nearest to the key's handles comes first; without any, the nearest in size to its neighbours that has two decimals. */
function likelyValues({ value, beside, handles }: Spike): number[] {
	const guide = handles.length > 0 ? Math.abs(handles.reduce((sum, y) => sum + y)) / handles.length : beside;
	const doubt = (meant: number): number =>
		Math.abs(Math.log10(Math.abs(meant) / (guide || Math.abs(meant)))) +
		(isRound(value) ? 0 : Math.abs(decimalsOf(meant) - 2) / (handles.length > 0 ? 2 : 0.5));
	return POWERS_OF_TEN.map((divisor) => rounded(value / divisor, 6)).sort((a, b) => doubt(a) - doubt(b));
}
