import { quote } from "../../base/wording";
import type { AtlasRule } from "./atlas-rule";
import { attempts } from "./misspelt-fields";

export const atlasMissingBounds: AtlasRule = {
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
	checkAtlas({ atlas, report }): void {
		for (const region of atlas.pages.flatMap((page) => page.regions)) {
			if (attempts(region, "bounds")) continue;
			const [hasPlace, hasSize] = [attempts(region, "xy"), attempts(region, "size")];
			if (hasPlace && hasSize) continue;
			const lacking = hasPlace ? "size" : hasSize ? "xy" : "bounds";
			report(
				region.name,
				`The region ${quote(region.name.text)} has no "${lacking}" line, so it cannot be cut from its page.`,
			);
		}
	},
};
