import { rounded } from "../../base/numbers";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const delayLongerThanKey: Rule = {
	code: "delay-longer-than-key",
	severity: "warning",
	effect: "misplays",
	what: "A playing sequence key's delay is longer than the time to the next key. On a last key, a whole delay of 5 or more is a suspicion.",
	why: "It never reaches its second frame. `delay` is seconds for each frame, and frames a second were probably meant.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "loop", "delay": 10 }, { "time": 1 } ]',
		good: '[ { "mode": "loop", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		sequence({ keys }, { report }): void {
			for (const { index, time, mode, delay, delayNode } of keys) {
				const gap = (keys[index + 1]?.time ?? Number.NaN) - time;
				const looksLikeRate = Number.isInteger(delay) && delay >= SLOWEST_RATE;
				const outlasts = gap > 0 && delay > gap + ROUNDING;
				if (!delayNode || mode === "hold" || !(outlasts || (looksLikeRate && index === keys.length - 1))) continue;
				const found = outlasts ? `, but the key at ${time} s lasts only ${rounded(gap)} s` : "";
				const advice = delay > 1 ? ` For ${delay} frames a second, write ${rounded(1 / delay)}.` : "";
				report({
					at: delayNode,
					severity: outlasts ? "warning" : "suspicion",
					message: `The delay is ${delay} s for each frame${found}.${advice}`,
					fix: () => (delay > 1 && delay <= FASTEST_RATE ? changeTo(delayNode, rounded(1 / delay), false) : undefined),
				});
			}
		},
	},
};

const ROUNDING = 0.001;
/** In frames a second. */
const SLOWEST_RATE = 5;
const FASTEST_RATE = 1_000;
