import { withArticle } from "../../base/wording";
import { removeChildren } from "../../json/edits";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const curveTooLong: Rule = {
	code: "curve-too-long",
	severity: "warning",
	effect: "misplays",
	what: "A curve has more than four numbers for each of its timeline's channels.",
	why: "The rest is ignored. The curve probably came from another kind of timeline.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.2, 0, 0.8, 1, 0.2, 0, 0.8, 1 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.2, 0, 0.8, 1 ] }, { "time": 1 } ]',
	},
	check: {
		otherSegment({ kind, curve }, { report }): void {
			const needed = kind.channels.length * 4;
			if (curve.length <= needed || curve.kind !== "array") return;
			report({
				at: curve,
				message: `This curve has ${curve.length} numbers, but ${withArticle(kind.name)} curve takes ${needed}; the runtime ignores the last ${curve.length - needed}.`,
				fix: () => ({
					title: `Keep the first ${needed} numbers`,
					// The stray numbers may be anywhere in the curve.
					safe: false,
					edits: removeChildren(curve.items().slice(needed)),
				}),
			});
		},
	},
};
