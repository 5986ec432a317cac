import { fieldOf } from "../../atlas/fields";
import { farCorner, liesWithin } from "../../atlas/region-extent";
import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const atlasRegionOffPage: Rule = {
	code: "atlas-region-off-page",
	severity: "warning",
	effect: "misplays",
	what: "A region reaches past the edge of its page.",
	why: "The part that is outside shows smeared or repeated pixels.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\nbounds: 30, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage(page, { images, report }): void {
			if (!(page.width > 0 && page.height > 0)) return;
			const image = images.get(page.name.text);
			for (const region of page.regions) {
				const { x, y } = farCorner(region);
				if (Number.isNaN(x + y + region.degrees) || liesWithin(region, page)) continue;
				// Then it is the page's size that is wrong.
				if (image?.kind === "image" && liesWithin(region, image)) continue;
				report({
					at: fieldOf(region, "bounds") ?? fieldOf(region, "xy") ?? region.name,
					message: `The region ${quote(region.name.text)} reaches to ${x}, ${y}, but its page is ${page.width} × ${page.height}; the wrong pixels show.`,
				});
			}
		},
	},
};
