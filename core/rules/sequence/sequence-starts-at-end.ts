import { quote } from "../../base/wording";
import { SPARK_KEYS } from "../example-places";
import { changeTo } from "../fixes";
import type { Rule } from "../rule";

export const sequenceStartsAtEnd: Rule = {
	code: "sequence-starts-at-end",
	severity: "suspicion",
	effect: "misplays",
	what: "A `once` or `onceReverse` key starts on the frame where it stops. A key that only carries on from the one before is left alone.",
	why: "It shows one frame throughout. In the Reverse modes `index` counts from the end, so 0 is the last frame.",
	example: {
		at: SPARK_KEYS,
		bad: '[ { "mode": "onceReverse", "index": 3, "delay": 0.1 }, { "time": 1 } ]',
		good: '[ { "mode": "onceReverse", "delay": 0.1 }, { "time": 1 } ]',
	},
	check: {
		sequenceInMotion({ keys, count, spanOf }, { report }): void {
			for (const key of keys) {
				const { node, index, mode, firstFrame } = key;
				if (firstFrame !== count - 1 || !mode.startsWith("once")) continue;
				const at = node.member("index");
				const before = keys[index - 1];
				const carriesOn = before && (spanOf(key) === 0 || before.mode === mode);
				if (!at || carriesOn) continue;
				const why = mode === "once" ? "is the last frame" : "counts from the end, and is the first frame";
				report({
					at,
					message: `Index ${firstFrame} ${why}, so this ${quote(mode)} key has nothing left to play.`,
					fix: () => changeTo(at, 0, false),
				});
			}
		},
	},
};
