import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const keysAtSameTime: Rule = {
	code: "keys-at-same-time",
	severity: "hint",
	effect: "harmless",
	what: "Two keys of a timeline, other than events, have the same time.",
	why: "The later one wins, in an instant jump. That may be meant.",
	example: { at: FLAG_DEFORM, bad: '[ { "time": 1 }, { "time": 1 } ]', good: '[ { "time": 1 }, { "time": 2 } ]' },
	check: {
		unorderedTimeline({ kind, keys }, { report }): void {
			if (kind.name === "events") return;
			for (const { node, index, time } of keys) {
				const at = index > 0 && keys[index - 1]?.time === time && node.member("time");
				if (at) report({ at, message: `The key before is at ${time} s too; this one wins, in an instant jump.` });
			}
		},
	},
};
