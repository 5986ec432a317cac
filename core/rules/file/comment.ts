import type { Rule } from "../rule";
import { syntaxFaults } from "./syntax-faults";

export const comment: Rule = {
	code: "comment",
	severity: "error",
	effect: "breaks",
	what: "The file has a comment.",
	why: "JSON has no comments, so the loader stops at it. A quick fix deletes the comment; `--fix` never does.",
	example: { at: "/bones/0", bad: '{ "name": "root" /* the origin */ }', good: '{ "name": "root" }' },
	check: syntaxFaults("comment"),
};
