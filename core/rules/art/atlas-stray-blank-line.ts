import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { rewrite } from "./atlas-fixes";

export const atlasStrayBlankLine: Rule = {
	code: "atlas-stray-blank-line",
	severity: "error",
	effect: "breaks",
	what: "A blank line comes before a region or a field.",
	why: "A blank line starts a new page, so the runtimes take the next line for the name of an image.",
	example: {
		bad: "flag.png\nsize: 64, 32\n\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlas({ falsePages }, { report }): void {
			for (const { line, gap } of falsePages) {
				report({
					at: line,
					message: `The blank line above makes a runtime read ${quote(line.text.trim())} as a new page; loading fails.`,
					fix: () => rewrite(gap, "", "Remove the blank line", true),
				});
			}
		},
	},
};
