import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const curveOvershoots: Rule = {
	code: "curve-overshoots",
	severity: "warning",
	effect: "misplays",
	what: "A handle that is a fraction of the change between two keys is below -1 or above 2. That is a deform curve's y, and in 3.8 any curve's `c2` and `c4`.",
	why: "It was probably written in pixels or degrees, and throws the pose many times further than the keys.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.25, 0, 0.75, 9 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 1 } ]',
	},
	check: {
		segment({ kind, key, curve }, { rig: { version }, report }): void {
			const isOld = version === "3.8";
			if (isOld ? curve.kind !== "number" : kind.name !== "deform" || curve.length !== 4) return;
			const heights = isOld ? [key.node.member("c2"), key.node.member("c4")] : [curve.item(1), curve.item(3)];
			const at = heights.find((height) => Math.abs((height?.number ?? 0) - 0.5) > 1.5);
			if (!at) return;
			report({
				at,
				message: `This handle is ${at.number}, but it is a fraction of the change to the next key, from 0 to 1; the pose overshoots far beyond both keys.`,
			});
		},
	},
};
