import { capitalised, withArticle } from "../../base/wording";
import { nounOf } from "../../rig/rig";
import type { Rule } from "../rule";

export const emptyName: Rule = {
	code: "empty-name",
	severity: "error",
	effect: "breaks",
	what: "Something is declared with an empty name.",
	why: "The runtimes take an empty name for none, and throw.",
	example: { at: "/animations", bad: '{ "": {} }', good: '{ "wave": {} }' },
	check: {
		declaration({ node, type, name, part }, { report }): void {
			if (name !== "") return;
			report({
				at: node,
				part,
				message: `${capitalised(withArticle(nounOf(type.of)))} cannot have an empty name; the runtime throws.`,
			});
		},
		attachment({ node }, { report }): void {
			const name = node.member("name");
			if (name?.string === "")
				report({ at: name, message: "An attachment cannot have an empty name; the runtime throws." });
		},
	},
};
