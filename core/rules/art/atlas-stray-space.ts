import { quote } from "../../base/wording";
import { rewrite } from "./atlas-fixes";
import { type AtlasRule, isOnlyFor38 } from "./atlas-rule";

export const atlasStraySpace: AtlasRule = {
	code: "atlas-stray-space",
	severity: "error",
	effect: "breaks",
	what: "A region's name has a space before or after it.",
	why: 'From 4.0 the runtimes take the whole line as the name, so loading stops with "Region not found".',
	example: {
		bad: "flag.png\nsize: 64, 32\n flag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	checkAtlas({ atlas, users, report }): void {
		if (isOnlyFor38(users)) return;
		for (const { name } of atlas.pages.flatMap((page) => page.regions)) {
			const trimmed = name.text.trim();
			// An image may really have such a name, and then its rig has the space too.
			if (trimmed === name.text || users.some(({ regions }) => regions.has(name.text))) continue;
			report(
				name,
				`The space in ${quote(name.text)} is part of the region's name, so a runtime will not find ${quote(trimmed)}.`,
				{ fix: rewrite(name, trimmed, "Remove the space", !atlas.regions.has(trimmed)) },
			);
		}
	},
};
