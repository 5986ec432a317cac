import type { Rule } from "../rule";
import { syntaxFaults } from "./syntax-faults";

export const trailingComma: Rule = {
	code: "trailing-comma",
	severity: "error",
	effect: "breaks",
	what: "A comma follows the last member or item.",
	why: "JSON does not allow it, so the loader stops at it.",
	example: { at: "/bones/0", bad: '{ "name": "root", }', good: '{ "name": "root" }' },
	check: syntaxFaults("trailing-comma"),
};
