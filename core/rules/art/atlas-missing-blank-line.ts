import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { lineBreakOf, rewrite } from "./atlas-fixes";

export const atlasMissingBlankLine: Rule = {
	code: "atlas-missing-blank-line",
	severity: "error",
	effect: "misplays",
	what: "A page follows the one before it with no blank line.",
	why: "The runtimes read it as one more region, and cut the regions below it from the wrong image.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20\nflag.png\nsize: 64, 32",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20\n\nflag.png\nsize: 64, 32",
		language: "spine-atlas",
	},
	check: {
		atlas({ falseRegions, text }, { report }): void {
			for (const line of falseRegions) {
				report({
					at: line,
					message: `With no blank line above it, the page ${quote(line.text.trim())} reads as a region of the page before.`,
					fix: () => rewrite({ start: line.start, end: line.start }, lineBreakOf(text), "Add a blank line", true),
				});
			}
		},
	},
};
