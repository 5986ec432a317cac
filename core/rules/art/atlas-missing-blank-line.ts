import { quote } from "../../base/wording";
import { lineBreakOf } from "./atlas-fixes";
import type { AtlasRule } from "./atlas-rule";

export const atlasMissingBlankLine: AtlasRule = {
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
	checkAtlas({ atlas, report }): void {
		for (const line of atlas.falseRegions) {
			const edits = [{ start: line.start, end: line.start, text: lineBreakOf(atlas.text) }];
			report(
				line,
				`With no blank line above it, the page ${quote(line.text.trim())} reads as a region, so its regions are cut from the page before.`,
				{
					fix: { title: "Add a blank line", safe: true, edits },
				},
			);
		}
	},
};
