import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { attempts } from "./misspelt-fields";

export const atlasMissingBounds: Rule = {
	code: "atlas-missing-bounds",
	severity: "error",
	effect: "misplays",
	what: "A region does not say where it lies on its page.",
	why: "It gets a size of 0, so attachments that use it draw nothing, or get NaN vertices.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasRegion(region, { report }): void {
			if (attempts(region, "bounds")) return;
			const [hasPlace, hasSize] = [attempts(region, "xy"), attempts(region, "size")];
			if (hasPlace && hasSize) return;
			const lacking = hasPlace ? "size" : hasSize ? "xy" : "bounds";
			report({
				at: region.name,
				message: `The region ${quote(region.name.text)} has no "${lacking}" line, so it cannot be cut from its page.`,
			});
		},
	},
};
