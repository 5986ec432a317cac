import type { AtlasPage, AtlasRegion } from "../../atlas/atlas";
import { quote } from "../../base/wording";
import type { Reporter, Rule } from "../rule";
import { misspeltFields } from "./misspelt-fields";

export const atlasMisspeltField: Rule = {
	code: "atlas-misspelt-field",
	severity: "error",
	effect: "misplays",
	what: "A field's name is a slip away from one that the runtimes read.",
	why: "They take it for a field of your own, and go on without the one that was meant.",
	example: {
		bad: "flag.png\nsize: 64, 32\nflag\nbound: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage: checkFields,
		atlasRegion: checkFields,
	},
};

function checkFields(owner: AtlasPage | AtlasRegion, { report }: Reporter): void {
	for (const { field, meant, fix } of misspeltFields(owner)) {
		report({
			at: field.name,
			message: `A runtime ignores ${quote(field.name.text)}. Did you mean ${quote(meant)}?`,
			fix: () => fix,
		});
	}
}
