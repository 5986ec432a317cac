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
	what: "One number of a translate key stands far out from the keys around it. It is also far from its own handles, or has fewer decimals than the others, or is several times the skeleton's size.",
	why: "Its decimal point was probably lost, and the bone shoots away and back.",
	example: {
		at: `${POLE_TIMELINES}/translate`,
		bad: '[ { "x": 10.25 }, { "time": 0.5, "x": 1275 }, { "time": 1, "x": 10.25 } ]',
		good: '[ { "x": 10.25 }, { "time": 0.5, "x": 12.75 }, { "time": 1, "x": 10.25 } ]',
	},
	check: {
		timelineInMotion(timeline, { rig, motion, report }): void {
			const { kind, keys, node } = timeline;
			if (!isMove(timeline)) return;
			const channels = channelsOf(timeline);
			for (const spike of spikesIn(channels, timeline)) {
				const at = spike.key.node.member(kind.channels[spike.channel]?.name ?? "");
				const isWrong = (value: number): boolean => isSlip({ ...spike, value }, channels, motion, rig);
				if (!at || !isWrong(spike.value)) continue;
				const meant = likelyValues(spike).filter((value, index) => index === 0 || !isWrong(value));
				const around = keys.length > 1 ? `, and the keys beside it by ${spike.beside} at most` : "";
				report({
					at,
					message: `This key moves the bone by ${spike.value}${around}. Did you mean ${meant[0]}?`,
					moment: motion.momentOf(timeline, spike.key.time),
					explains: { within: [node], codes: ["loop-does-not-close", "curve-handles-left-behind"] },
					fix: () => meant.map((value) => changeTo(at, value, false)),
				});
			}
		},
	},
};

const isMove = ({ kind }: Timeline): boolean => kind.name.startsWith("translate");

function channelsOf({ kind, keys }: Timeline): number[][] {
	return kind.channels.map(({ name }) => keys.map((key) => key.node.numberOr(name, 0)));
}

/** A number that is larger than those of the keys on both sides, and that may have lost a decimal. */
interface Spike {
	readonly key: Key;
	readonly channel: number;
	readonly value: number;
	/** The size of the larger neighbour. */
	readonly beside: number;
	/** The values of the handles that belong to this key. */
	readonly handles: readonly number[];
}

function spikesIn(channels: readonly (readonly number[])[], { keys }: Timeline): Spike[] {
	const spikes: Spike[] = [];
	channels.forEach((values, channel) => {
		for (const key of keys) {
			const { index } = key;
			const value = values[index] ?? 0;
			const beside = Math.max(Math.abs(index > 0 ? (values[index - 1] ?? 0) : 0), Math.abs(values[index + 1] ?? 0));
			const size = Math.abs(value);
			// Reading the handles is slow, and most numbers have too many decimals to have lost one.
			if (!(size >= LEAST && size > beside * (decimalsOf(value) < 2 ? 1 : 8))) continue;
			const handles = [keys[index - 1]?.curve?.numbers()[channel * 4 + 3], key.curve?.numbers()[channel * 4 + 1]];
			spikes.push({ key, channel, value, beside, handles: handles.filter((y) => y !== undefined) });
		}
	});
	return spikes;
}

/** Ten times a move of one unit. */
const LEAST = 10;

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

function isSlip(spike: Spike, channels: readonly (readonly number[])[], motion: Motion, rig: Rig): boolean {
	const { key, channel, value, beside, handles } = spike;
	const size = Math.abs(value);
	// The editor keeps handles with their key, so a key that has one near was put there on purpose.
	if (handles.some((y) => Math.abs(y - value) < size / 2)) return false;
	if (handles.length > 0 && handlesDisown(spike)) return true;
	const { largest, decimals } = habitsBeside(channels, channel, key.index);
	const rigSize = sizeOf(rig) || Number.POSITIVE_INFINITY;
	if (size > 5 * largest && size > (largest > 0 ? 2 : 4) * rigSize) return true;
	const lostDecimals = Math.min(decimals, 2) - decimalsOf(value);
	// One key in ten has a single decimal by chance, which says little where there is no other key to compare.
	const mayHaveLost = decimalsOf(value) < (channels[0]?.length === 1 ? 1 : 2) && !isRound(value);
	if (mayHaveLost && size > 2 * largest && size > 2 * secondLargestMove(motion)) return true;
	if (largest === 0) return decimalsOf(value) < 2 && !isRound(value) && size > rigSize / 2;
	if (lostDecimals === 2 && (size >= 100 || size > rigSize / 4))
		return size > 4 * beside && (size > 1.5 * largest || (!isRound(value) && size > 20 * beside));
	return lostDecimals > 0 && mayHaveLost && size > 4 * beside && size > 2.5 * largest;
}

/** Infinite unless the animation has enough moves to show a habit, and writes decimals. */
const secondLargestMove = memoised(({ timelines }: Motion) => {
	const moves = timelines
		.filter(isMove)
		.flatMap(channelsOf)
		.flat()
		.filter((value) => value);
	if (moves.filter((value) => decimalsOf(value) > 1).length < 4) return Number.POSITIVE_INFINITY;
	return Float64Array.from(moves, Math.abs).sort().at(-2) ?? 0;
});

/** Whether the handles are where the key would be with its decimal point. */
function handlesDisown({ value, beside, handles }: Spike): boolean {
	if (handles.length === 2 && decimalsOf(value) < 2 && Math.abs(value) > 2 * beside) return true;

	const isAt =
		(meant: number) =>
		(y: number): boolean =>
			Math.abs(y - meant) <= Math.abs(meant) / (decimalsOf(value) < 2 ? 2 : 50);
	return POWERS_OF_TEN.some((divisor) => handles.every(isAt(value / divisor)));
}

/** The largest of a timeline's other numbers, and the most decimals that one has. Only the keys nearby count. */
function habitsBeside(
	channels: readonly (readonly number[])[],
	channel: number,
	index: number,
): { readonly largest: number; readonly decimals: number } {
	const habits = { largest: 0, decimals: 0 };
	for (const [at, values] of channels.entries()) {
		for (let other = Math.max(index - NEARBY, 0); other < Math.min(index + NEARBY, values.length); other++) {
			const value = at === channel && other === index ? 0 : (values[other] ?? 0);
			habits.largest = Math.max(habits.largest, Math.abs(value));
			habits.decimals = Math.max(habits.decimals, decimalsOf(value));
		}
	}
	return habits;
}

const NEARBY = 16;

/** The nearest to the key's handles comes first; without any, the nearest in size to its neighbours that has two decimals. */
function likelyValues({ value, beside, handles }: Spike): number[] {
	const guide = handles.length > 0 ? Math.abs(handles.reduce((sum, y) => sum + y)) / handles.length : beside;
	const doubt = (meant: number): number =>
		Math.abs(Math.log10(Math.abs(meant) / (guide || Math.abs(meant)))) +
		(isRound(value) ? 0 : Math.abs(decimalsOf(meant) - 2) / (handles.length > 0 ? 2 : 0.5));
	return POWERS_OF_TEN.map((divisor) => rounded(value / divisor, 6)).sort((a, b) => doubt(a) - doubt(b));
}
