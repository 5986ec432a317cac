import { quote } from "../../base/wording";
import { SPARK } from "../example-places";
import type { Rule } from "../rule";

export const notAWholeNumber: Rule = {
	code: "not-a-whole-number",
	severity: "error",
	effect: "breaks",
	what: "A count, an index or an order has a fraction, or is negative where it cannot be. It is a warning when no pose depends on it.",
	why: "The runtime uses it as an index as it stands, and finds nothing there.",
	example: { at: `${SPARK}/sequence`, bad: '{ "count": 4, "setup": -2 }', good: '{ "count": 4, "setup": 2 }' },
	check: {
		outOfRange({ node, type, field }, { report }): void {
			const expected = `a whole number${type.min === undefined ? "" : ` of at least ${type.min}`}`;
			report({
				at: node,
				...(field?.cosmetic && { severity: "warning", effect: "harmless" }),
				message: `${quote(node.name)} is ${node.number}, but must be ${expected}${field?.cosmetic ? "" : "; the runtime cannot count with it"}.`,
			});
		},
	},
};
