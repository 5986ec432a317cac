import { POLE_TIMELINES } from "../example-places";
import type { Rule } from "../rule";

export const hugeNumber: Rule = {
	code: "huge-number",
	severity: "error",
	effect: "breaks",
	what: "A number that the pose depends on is a billion or more in size.",
	why: "The runtimes work in 32-bit floats, where such numbers lose all their fractions and soon multiply to infinity and NaN.",
	example: { at: `${POLE_TIMELINES}/rotate/0`, bad: '{ "time": 1e999 }', good: '{ "time": 1 }' },
	check: {
		largeNumber({ node, field }, { report }): void {
			const limit = field?.cosmetic || field?.name === "limit" ? LARGEST_FLOAT32 : LARGEST_POSED;
			const at = [node, ...node.items()].find((item) => Math.abs(item.number ?? 0) >= limit);
			if (!at) return;
			report({
				at,
				message: `${at.text.slice(0, 24)} is too large for the runtime's 32-bit arithmetic; it leads to infinity or NaN.`,
			});
		},
	},
};

const LARGEST_POSED = 1e9;
const LARGEST_FLOAT32 = 3.41e38;
