import { rounded } from "../../base/numbers";
import { counted } from "../../base/wording";
import { insertChildren, isCompact } from "../../json/edits";
import type { PlayedSequence } from "../../motion/played-sequence";
import type { Fix } from "../../protocol/problem";
import { frameAfter, type SequenceKey } from "../../rig/sequence";
import { SPARK_KEYS } from "../example-places";
import { setField } from "../fixes";
import type { Rule } from "../rule";

export const sequenceCutShort: Rule = {
	code: "sequence-cut-short",
	severity: "suspicion",
	effect: "misplays",
	what: "An animation ends while a sequence is playing, before a third or more of its frames have shown. An animation whose keys are all at 0 s shows only one.",
	why: "An animation lasts until its last key. A playing sequence does not make it any longer.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "loop", "delay": 0.1 } ]',
		good: '[ { "mode": "loop", "delay": 0.1 }, { "time": 0.4 } ]',
	},
	check: {
		sequenceInMotion(sequence, { motion, report }): void {
			const { duration } = motion;
			const { keys, count, spanOf } = sequence;
			const final = keys.findLast((key) => spanOf(key) > 0) ?? keys.at(-1);
			if (!final || final.mode === "hold" || !(final.delay > 0) || keys.length * count > MOST_STEPS) return;
			const [steps, span] = [stepsToFinish(final, count), spanOf(final)];
			if (span >= (steps - 1) * final.delay) return;
			const shown = framesShown(sequence);
			const isCut = duration === 0 ? steps > 1 : shown <= (count * 2) / 3 && count - shown > 2;
			if (!isCut) return;
			const end = rounded(final.time + steps * final.delay);
			const found = duration === 0 ? "has no length" : `ends at ${duration} s`;
			report({
				at: final.node,
				message: `This sequence plays until ${end} s, but the animation ${found}, so it shows ${shown} of ${counted(count, "frame")}.`,
				moment: motion.momentOf(sequence.timeline, duration),
				fix: () => [
					...(final === keys.at(-1) ? [addEndKey(final, end, count)] : []),
					...(span > 0 ? [setField(final.node, "delay", rounded(span / steps), false)] : []),
				],
			});
		},
	},
};

/** A timeline is played through frame by frame, so one that is vast is passed over. */
const MOST_STEPS = 100_000;

/** How many delays pass until a key has shown its last frame in full, or has come round once. */
function stepsToFinish({ mode, firstFrame }: SequenceKey, count: number): number {
	if (mode.startsWith("once")) return Math.max(count - firstFrame, 1);
	return mode.startsWith("loop") ? count : 2 * (count - 1);
}

function framesShown({ keys, count, spanOf }: PlayedSequence): number {
	const frames = new Set<number>();
	for (const key of keys) {
		const steps = key.mode === "hold" || !(key.delay > 0) ? 0 : Math.min(spanOf(key) / key.delay, 2 * count);
		for (let step = 0; step <= steps && frames.size < count; step++) frames.add(frameAfter(key, step, count));
	}
	return frames.size;
}

/** It holds the frame that the sequence has come to by then. */
function addEndKey(key: SequenceKey, time: number, count: number): Fix {
	const { node } = key;
	const index = frameAfter(key, stepsToFinish(key, count), count);
	const text = JSON.stringify(index > 0 ? { time, index } : { time }, null, isCompact(node) ? 0 : 1).replace(
		/\s+/g,
		" ",
	);
	return {
		title: `Add a key at ${time} s`,
		safe: false,
		edits: node.parent ? [insertChildren(node.parent, [text])] : [],
	};
}
