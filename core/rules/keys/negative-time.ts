import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const negativeTime: Rule = {
	code: "negative-time",
	severity: "warning",
	effect: "misplays",
	what: "A key's time is below 0.",
	why: "An animation starts at 0, so the key itself is never shown.",
	example: { at: `${FLAG_DEFORM}/0`, bad: '{ "time": -0.5 }', good: '{ "time": 0.5 }' },
	check: {
		unorderedTimeline({ keys }, { report }): void {
			for (const { node, time } of keys) {
				const at = time < 0 && node.member("time");
				if (at)
					report({
						at,
						message: `This key is at ${time} s, but an animation starts at 0; it has passed before anything shows.`,
					});
			}
		},
	},
};
