import { standInFor } from "../../format/fields";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { misspeltField } from "../shape/missing-field";

export const keyTimeMissing: Rule = {
	code: "key-time-missing",
	severity: "error",
	effect: "misplays",
	what: "A key other than the first has no `time`. Several events at time 0 are fine.",
	why: "An absent time is 0, so the key is out of order and the pose is wrong.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "time": 0.5 }, { "vertices": [ 4, 9 ] } ]',
		good: '[ { "time": 0.5 }, { "time": 1, "vertices": [ 4, 9 ] } ]',
	},
	check: {
		unorderedTimeline({ kind, keys }, { rig: { version }, report }): void {
			for (const { node, index, time } of keys) {
				const before = time !== 0 || node.has("time") ? undefined : keys[index - 1]?.time;
				if (before === undefined || before < 0 || (before === 0 && kind.name === "events")) continue;
				const after = Number.isNaN(before) ? "another key" : `a key at ${before} s`;
				const message = `This key has no "time", so it is at 0 s, but it follows ${after}; the pose is wrong.`;
				const standIn = standInFor(node, "time", kind.key, version);
				report(
					standIn ? misspeltField(standIn, "time", message) : { at: node, message, followsOn: Number.isNaN(before) },
				);
			}
		},
	},
};
