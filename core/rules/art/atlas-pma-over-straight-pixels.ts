import { fieldOf } from "../../atlas/fields";
import { quote } from "../../base/wording";
import type { Rule } from "../rule";
import { changeWord } from "./atlas-fixes";

export const atlasPmaOverStraightPixels: Rule = {
	code: "atlas-pma-over-straight-pixels",
	severity: "suspicion",
	effect: "misplays",
	what: "A page says `pma: true`, but many of its PNG's partly clear pixels are brighter than their alpha, which premultiplied pixels never are. Only the first rows are read.",
	why: "Soft edges draw too bright. An image editor or an optimiser may have saved the page again with straight alpha.",
	example: { bad: "flag.png\npma: true", good: "flag.png\npma: false", language: "text" },
	check: {
		atlasPage(page, { images, report }): void {
			const [image, field] = [images.get(page.name.text), fieldOf(page, "pma")];
			const sample = image?.kind === "image" ? image.alphaSample : undefined;
			if (!field || !page.premultiplied || !sample || sample.tooBright < Math.max(FEWEST, sample.partlyClear * SHARE))
				return;
			report({
				at: field,
				message: `The pixels of ${quote(page.name.text)} are not premultiplied, so its soft edges will draw too bright.`,
				fix: () => field.values[0] && changeWord(field.values[0], "false", false),
			});
		},
	},
};

// Dark outlines look premultiplied either way. A premultiplied page that was scaled afterwards has a stray few.
const FEWEST = 8;
const SHARE = 0.02;
