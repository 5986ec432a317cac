import type { AtlasRegion } from "../../atlas/atlas";
import { fieldOf } from "../../atlas/fields";
import { quote } from "../../base/wording";
import type { Rule } from "../rule";

export const atlasDuplicateRegion: Rule = {
	code: "atlas-duplicate-region",
	severity: "warning",
	effect: "misplays",
	what: "Two regions have the same name.",
	why: "The runtimes only ever find the first.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20\nflag\nbounds: 40, 0, 20, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20\npole\nbounds: 40, 0, 20, 20",
		language: "spine-atlas",
	},
	check: {
		atlasRegion(region, { atlas, report }): void {
			const first = atlas.regions.get(region.name.text);
			// The texture packer gives the frames of a flipbook one name, and tells them apart by index.
			if (!first || first === region || indexOf(first) !== indexOf(region)) return;
			report({
				at: region.name,
				message: `There is already a region ${quote(region.name.text)}, so this one is never drawn.`,
				related: { at: first.name, message: "The region that is drawn." },
			});
		},
	},
};

function indexOf(region: AtlasRegion): string {
	return fieldOf(region, "index")?.values[0]?.text ?? "-1";
}
