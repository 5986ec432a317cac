import { asMeant } from "../../atlas/as-meant";
import { quote } from "../../base/wording";
import { regionNames } from "../../rig/regions";
import type { Rule } from "../rule";
import { imageUses, namesOf, placeOf, unusedNames } from "./report-missing-art";

export const otherAtlasLacksRegion: Rule = {
	code: "other-atlas-lacks-region",
	severity: "suspicion",
	effect: "harmless",
	what: "A second atlas in the rig's folder, such as a `-pma` twin, holds nearly all of its regions but lacks this one.",
	why: 'A game that loads the rig with that atlas stops with "Region not found". If none does, name the right atlas under `atlases` in the config.',
	example: {
		bad: 'hero.atlas has "head", and hero-pma.atlas has "haed"',
		good: 'Both have "head"',
		language: "text",
	},
	check: {
		file({ art, otherAtlases = [] }, { rig, report }): void {
			if (art?.kind !== "atlas") return;
			const own = asMeant(art.atlas).regionNames;
			const wanted = regionNames(rig);
			for (const { fileName, atlas } of otherAtlases) {
				const { regionNames: names, damage } = asMeant(atlas);
				for (const use of damage ? [] : imageUses(rig.skins)) {
					const lacking = use.image.regions.filter((region) => own.has(region) && !names.has(region));
					const [first] = lacking;
					if (first === undefined) continue;
					const message = (): string => {
						const nearest = unusedNames(names)(wanted).nearestTo(first);
						const aside = nearest === undefined ? "" : ` It has ${quote(nearest)}.`;
						return `${quote(fileName)} fits this rig too, but has no region ${namesOf(lacking)}.${aside}`;
					};
					report({ ...placeOf(use), message });
				}
			}
		},
	},
};
