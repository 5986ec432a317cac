import { groupBy } from "../../base/group-by";
import { rounded } from "../../base/numbers";
import type { JsonNode } from "../../json/json-node";
import { SAME_TIME } from "../../rig/frames";
import type { SequenceKey } from "../../rig/sequence";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Report, Rule } from "../rule";

export const delayLongerThanKey: Rule = {
	code: "delay-longer-than-key",
	severity: "warning",
	effect: "misplays",
	what: "A playing sequence key's delay is longer than the time to the next key, unless it is under 1 and suits another key. A delay of 1 or more that leaves no time for the sequence to finish is a suspicion, on a last key too.",
	why: "`delay` is seconds for each frame. Frames a second, a count of frames or milliseconds were probably meant.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "loop", "delay": 10 }, { "time": 1 } ]',
		good: '[ { "mode": "loop", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		sequence({ keys, sequence }, { rig, report }): void {
			const gapAfter = ({ index, time }: SequenceKey): number => (keys[index + 1]?.time ?? Number.NaN) - time;
			const playing = keys.filter(({ mode }) => mode !== "hold");
			// Animators cut one key short at a pace that suits the others.
			const proven = new Set(
				playing.filter((it) => it.delay < 1 && it.delay <= gapAfter(it)).map(({ delay }) => delay),
			);
			for (const key of playing) {
				const { time, delay, delayNode } = key;
				const gap = gapAfter(key);
				if (!delayNode || proven.has(delay) || !(gap > 0 && delay > gap + SAME_TIME)) continue;
				const found = `the key at ${time} s lasts only ${rounded(gap)} s`;
				report(reportOn(delayNode, found, gap / (sequence?.count ?? Number.NaN), rig.header.fps));
			}
		},
		sequenceInMotion({ keys, count, spanOf }, { rig, motion, report }): void {
			const slow = keys.filter(({ mode, delay }) => mode !== "hold" && delay >= 1);
			for (const [delayNode, users] of groupBy(slow, (key) => key.delayNode)) {
				const span = users.reduce((longest, key) => Math.max(longest, spanOf(key)), 0);
				if (span >= (delayNode.number ?? 0) * (count - 1)) continue;
				const found = `the animation lasts ${motion.duration} s`;
				report({ ...reportOn(delayNode, found, span / count, rig.header.fps), severity: "suspicion" });
			}
		},
	},
};

/** `fitting` is the delay with which the key would show each frame once. */
function reportOn(at: JsonNode, found: string, fitting: number, fps: number): Report {
	const delay = at.number ?? 0;
	const readings = readingsOf(delay, fitting, fps);
	const [likeliest] = readings;
	const advice = likeliest ? ` For ${delay} ${likeliest.unit}, write ${likeliest.seconds}.` : "";
	const timeline = at.parent?.parent;
	return {
		at,
		message: `The delay is ${delay} s for each frame, but ${found}.${advice}`,
		explains: { within: timeline ? [timeline] : [], codes: ["sequence-cut-short"] },
		fix: () => readings.map(({ seconds }) => changeTo(at, seconds, false)),
	};
}

/** What the number may have stood for. First comes a reading that fills the key exactly, then a number usual in its unit. */
function readingsOf(delay: number, fitting: number, fps: number): { unit: string; seconds: number }[] {
	if (delay < 1) return [];
	const readings = [
		{ unit: "frames a second", seconds: 1 / delay, isUsual: USUAL_RATES.includes(delay) },
		{ unit: "milliseconds", seconds: delay / 1000, isUsual: delay > 15 },
		{ unit: delay === 1 ? "frame" : "frames", seconds: delay / fps, isUsual: delay <= 15 },
	];
	const score = ({ seconds, isUsual }: (typeof readings)[number]): number =>
		2 * Number(Math.abs(seconds / fitting - 1) < 0.05) + Number(isUsual);
	return readings
		.filter(({ seconds }) => seconds >= SAME_TIME * 4 && seconds < 1)
		.sort((a, b) => score(b) - score(a))
		.map(({ unit, seconds }) => ({ unit, seconds: rounded(seconds) }));
}

const USUAL_RATES = [8, 10, 12, 15, 20, 24, 25, 30, 60];
