import type { Atlas } from "../../atlas/atlas";
import { groupBy } from "../../base/group-by";
import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import type { AtlasUser, Rule } from "../rule";
import { rewrite } from "./atlas-fixes";

export const atlasStraySpace: Rule = {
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
	check: {
		atlasRegion({ name }, { atlas, users, report }): void {
			const trimmed = name.text.trim();
			if (trimmed === name.text || isOnlyFor38(users)) return;
			// An image may really have such a name, and then its rig has the space too.
			const isMeant = users.some(({ regions }) => regions.has(name.text));
			const isMissed =
				users.some((user) => user.regions.has(trimmed) && !isOnlyFor38([user])) && !atlas.regions.has(trimmed);
			if (isMeant && !isMissed) return;
			report({
				at: name,
				message: `The space in ${quote(name.text)} is part of the name, so a runtime will not find ${quote(trimmed)}.`,
				fix: () => rewrite(name, trimmed, "Remove the space", !isMeant && namesakes(atlas).get(trimmed)?.length === 1),
			});
		},
	},
};

const namesakes = memoised(({ regions }: Atlas) => groupBy(regions.keys(), (name) => name.trim()));

/** The 3.8 runtime trims names and takes a page's size from its image, so it forgives what later ones do not. */
export function isOnlyFor38(users: readonly AtlasUser[]): boolean {
	return users.length > 0 && users.every(({ version }) => TRAITS.oldAtlasReader[version]);
}
