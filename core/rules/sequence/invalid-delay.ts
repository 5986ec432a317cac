import { SPARK_KEYS } from "../example-places";
import type { Rule } from "../rule";

export const invalidDelay: Rule = {
	code: "invalid-delay",
	severity: "error",
	effect: "breaks",
	what: "A sequence key's `delay` is negative, or so near 0 that the count of frames overflows.",
	why: "The frame number goes negative, and the runtime throws on drawing.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "loop", "delay": -0.1 }, { "time": 1 } ]',
		good: '[ { "mode": "loopReverse", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		sequence({ keys }, { report }): void {
			for (const { delay, delayNode } of keys) {
				if (!delayNode || delay === 0 || !(delay < SHORTEST)) continue;
				const advice = delay < 0 ? " To play backwards, use a Reverse mode." : "";
				report({
					at: delayNode,
					message: `The delay is ${delay}, but must be seconds for each frame; drawing throws.${advice}`,
				});
			}
		},
	},
};

const SHORTEST = 1e-5;
