import type { Rule } from "../rule";
import { syntaxFaults } from "./syntax-faults";

export const syntaxError: Rule = {
	code: "syntax-error",
	severity: "error",
	effect: "breaks",
	what: "The text is not JSON here. The rest of the file is still checked. A mistake that is made throughout, such as names without quotes, is one problem.",
	why: "The loader stops at the first syntax error, and loads nothing.",
	example: { at: "/bones/0", bad: '{ "name": "root" "x": 5 }', good: '{ "name": "root", "x": 5 }' },
	check: syntaxFaults("malformed", "byte-order-mark", "too-deep"),
};
