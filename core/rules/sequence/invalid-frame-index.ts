import { counted } from "../../base/wording";
import { type Sequence, sequenceOf } from "../../rig/sequence";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const invalidFrameIndex: Rule = {
	code: "invalid-frame-index",
	severity: "warning",
	effect: "misplays",
	what: "A sequence key's `index`, or a sequence's `setup`, is past the last frame or has a fraction. A negative `index` is an error.",
	why: "Frames count from 0, whatever `start` is. Past the end the runtime clamps or wraps, and below 0 it throws on drawing.",
	example: { at: `${SPARK_KEYS}/0`, bad: '{ "index": 4 }', good: '{ "index": 3 }' },
	check: {
		sequence({ sequence, keys }, { report }): void {
			for (const { node, firstFrame, mode } of keys) {
				const at = node.member("index");
				if (!at) continue;
				const found = `The index is ${firstFrame}`;
				if (firstFrame < 0 || firstFrame >= LARGEST_PACKED) {
					report({
						at,
						severity: "error",
						effect: "breaks",
						message: `${found}, but frames count from 0 to the last; the runtime shows the wrong frame, or throws on drawing.`,
					});
				} else if (sequence && firstFrame >= sequence.count) {
					const outcome = mode === "hold" || mode.startsWith("once") ? "stops at the end" : "wraps round";
					report({ at, message: `${found}, but ${framesOf(sequence)}; the runtime ${outcome}.` });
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
		attachment(attachment, { report }): void {
			const sequence = sequenceOf(attachment);
			const at =
				sequence && sequence.setup >= sequence.count ? attachment.node.member("sequence")?.member("setup") : undefined;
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

function framesOf({ count }: Sequence): string {
	return `a sequence of ${counted(count, "frame")} counts from 0 to ${count - 1}`;
}
