import { TRAITS } from "../../protocol/version";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";
import { HANDLE_ROUNDING } from "./curve-in-fractions";

export const curveHandleOutsideSegment: Rule = {
	code: "curve-handle-outside-segment",
	severity: "warning",
	effect: "misplays",
	what: "A deform curve has a handle before its key or after the next one. Other timelines are left alone, since the editor exports such handles there.",
	why: "Handles are in absolute seconds, so they go stale when a key is moved, and the ease is wrong.",
	example: {
		at: FLAG_DEFORM,
		bad: '[ { "curve": [ 0.5, 0, 1.5, 1 ] }, { "time": 1 } ]',
		good: '[ { "curve": [ 0.25, 0, 0.75, 1 ] }, { "time": 1 } ]',
	},
	check: {
		segment({ kind, key, next, curve }, { rig: { version }, report }): void {
			if (kind.name !== "deform" || !TRAITS.absoluteCurves[version] || curve.length !== 4 || !(key.time < next.time))
				return;
			const [x1 = 0, , x2 = 0] = curve.numbers();
			const stray = [x1, x2].find((x) => x < key.time - HANDLE_ROUNDING || x > next.time + HANDLE_ROUNDING);
			if (stray === undefined) return;
			report({
				at: curve,
				message: `A handle is at ${stray} s, but this curve runs from ${key.time} s to ${next.time} s; the ease is wrong.`,
			});
		},
	},
};
