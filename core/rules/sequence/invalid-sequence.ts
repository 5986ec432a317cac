import { MAX_SEQUENCE_DIGITS, MAX_SEQUENCE_FRAMES } from "../../rig/sequence";
import { SPARK } from "../example-places";
import type { Rule } from "../rule";

export const invalidSequence: Rule = {
	code: "invalid-sequence",
	severity: "error",
	effect: "breaks",
	what: "A sequence's `count` is not a whole number from 1 to 10,000, or its `digits` is above 32.",
	why: "With no frames the runtime throws on drawing. It builds every frame's name as it loads, so a huge count or width never returns.",
	example: { at: `${SPARK}/sequence`, bad: '{ "count": 0 }', good: '{ "count": 4 }' },
	check: {
		imageSequence({ node }, { report }): void {
			const count = node.member("count");
			const frames = count?.number ?? 1;
			if (count && !(Number.isInteger(frames) && frames >= 1 && frames <= MAX_SEQUENCE_FRAMES)) {
				const outcome = frames > MAX_SEQUENCE_FRAMES ? "loading takes for ever" : "the runtime throws";
				report({
					at: count,
					message: `The count is ${frames}, but must be a whole number from 1 to ${MAX_SEQUENCE_FRAMES}; ${outcome}.`,
				});
			}
			const digits = node.member("digits");
			if (digits && (digits.number ?? 0) > MAX_SEQUENCE_DIGITS) {
				report({
					at: digits,
					message: `"digits" is ${digits.number}, but ${MAX_SEQUENCE_DIGITS} is the most that makes sense; loading may never end.`,
				});
			}
		},
	},
};
