import { counted } from "../../base/wording";
import { FLAG_DEFORM } from "../example-places";
import type { Rule } from "../rule";

export const invalidDeformOffset: Rule = {
	code: "invalid-deform-offset",
	severity: "error",
	effect: "misplays",
	what: "A deform key's `offset` is negative or has a fraction.",
	why: "A negative offset loses the start of the run, and a fractional one loses all of it.",
	example: {
		at: `${FLAG_DEFORM}/0`,
		bad: '{ "offset": -2, "vertices": [ 0, 0, 4, 9 ] }',
		good: '{ "vertices": [ 4, 9 ] }',
	},
	check: {
		deform({ keys }, { report }): void {
			for (const { offset, offsetNode, runLength } of keys) {
				if (!offsetNode || runLength === 0 || Number.isNaN(offset) || (Number.isInteger(offset) && offset >= 0))
					continue;
				const isLost = !Number.isInteger(offset) || -offset >= runLength;
				const outcome = isLost
					? "the whole run is lost"
					: `the first ${counted(-offset, "number")} of the run ${offset === -1 ? "is" : "are"} lost`;
				report({
					at: offsetNode,
					message: `The offset is ${offset}, but it counts numbers from 0 and must be whole; ${outcome}.`,
				});
			}
		},
	},
};
