import { fieldOf } from "../../atlas/fields";
import { liesWithin } from "../../atlas/region-extent";
import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { rewrite } from "./atlas-fixes";

export const atlasPageSizeMismatch: Rule = {
	code: "atlas-page-size-mismatch",
	severity: "warning",
	effect: "misplays",
	what: "A page's size is not that of its image. A difference of 1 or 2 pixels is a hint.",
	why: "The JavaScript runtimes work out UVs from the written size and others from the image, so one of them draws the wrong pixels. If you scale images down on purpose, turn this rule off.",
	example: {
		bad: "flag.png\nsize: 128, 128\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage(page, { images, report }): void {
			const field = fieldOf(page, "size");
			const image = images.get(page.name.text);
			if (!field || image?.kind !== "image" || !(page.width > 0 && page.height > 0)) return;
			const difference = Math.max(Math.abs(image.width - page.width), Math.abs(image.height - page.height));
			if (difference === 0) return;
			const isSlight = difference <= SLIGHT;
			const size = `size: ${image.width}, ${image.height}`;
			const fits = page.regions.every((region) => liesWithin(region, image));
			report({
				at: field,
				...(isSlight && { severity: "hint", effect: "harmless" }),
				message: `The page is ${page.width} × ${page.height} here, but ${quote(page.name.text)} is ${image.width} × ${image.height}${isSlight ? "" : "; the wrong pixels may show"}.`,
				fix: () => (fits ? rewrite(field, size, `Write "${size}"`, false) : undefined),
			});
		},
	},
};

/** In pixels. Scaling an image rounds its size, and the padding between regions hides so small a shift. */
const SLIGHT = 2;
