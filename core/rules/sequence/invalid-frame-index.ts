import { counted } from "../../base/wording";
import { frameAfter, type Sequence, type SequenceKey, sequenceOf } from "../../rig/sequence";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const invalidFrameIndex: Rule = {
	code: "invalid-frame-index",
	severity: "warning",
	effect: "misplays",
	what: "A sequence key's `index`, or a sequence's `setup`, is past the last frame or has a fraction. A negative `index` is an error. An `index` of exactly `count`, which some exports have, is a suspicion, and a hint where it holds a last frame that shows already.",
	why: "Frames count from 0, whatever `start` is. Past the end the runtime clamps or wraps, and below 0 it throws on drawing.",
	example: { at: `${SPARK_KEYS}/0`, bad: '{ "index": 9 }', good: '{ "index": 3 }' },
	check: {
		sequence({ sequence, keys }, { report }): void {
			for (const key of keys) {
				const { node, firstFrame, mode } = key;
				const at = node.member("index");
				if (!at) continue;
				const found = `The index is ${firstFrame}`;
				if (firstFrame < 0 || firstFrame >= LARGEST_PACKED) {
					report({
						at,
						severity: "error",
						effect: "breaks",
						message: `${found}, but frames count from 0; the runtime shows the wrong one, or throws.`,
					});
				} else if (sequence && firstFrame >= sequence.count) {
					const outcome = mode === "hold" || mode.startsWith("once") ? "stops at the end" : "wraps round";
					const isOnePast = firstFrame === sequence.count;
					report({
						at,
						...(isOnePast && { severity: holdsLastFrame(key, keys[key.index - 1], sequence) ? "hint" : "suspicion" }),
						message: `${found}, but ${framesOf(sequence)}; the runtime ${outcome}.`,
						fix: () => (isOnePast ? changeTo(at, firstFrame - 1, false) : undefined),
					});
				} else if (!Number.isInteger(firstFrame)) {
					const whole = Math.trunc(firstFrame);
					report({
						at,
						message: `${found}, but must be whole; the runtime cuts it to ${whole}.`,
						fix: () => changeTo(at, whole, false),
					});
				}
			}
		},
		imageSequence({ attachment, node }, { report }): void {
			const sequence = sequenceOf(attachment);
			const at = sequence && sequence.setup >= sequence.count ? node.member("setup") : undefined;
			if (sequence && at)
				report({
					at,
					message: `The setup frame is ${sequence.setup}, but ${framesOf(sequence)}; the runtime shows the last.`,
				});
		},
	},
};

/** SequenceTimeline.setFrame packs the index with the mode into one float32, which past this loses the mode or the sign. */
const LARGEST_PACKED = 2 ** 20;

function holdsLastFrame(key: SequenceKey, before: SequenceKey | undefined, { count }: Sequence): boolean {
	if (key.mode !== "hold" || !before) return false;
	const steps = before.mode === "hold" || !(before.delay > 0) ? 0 : Math.floor((key.time - before.time) / before.delay);
	return frameAfter(before, steps, count) === count - 1;
}

function framesOf({ count }: Sequence): string {
	return `a sequence of ${counted(count, "frame")} counts from 0 to ${count - 1}`;
}
