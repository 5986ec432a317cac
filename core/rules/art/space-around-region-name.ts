import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import type { Declarations } from "../../rig/declarations";
import { regionNames } from "../../rig/regions";
import type { Rig, Skin } from "../../rig/rig";
import type { Rule } from "../rule";
import { drawFrom, imageUses, placeOf } from "./report-missing-art";

export const spaceAroundRegionName: Rule = {
	code: "space-around-region-name",
	severity: "warning",
	effect: "harmless",
	what: "A region's name starts or ends with a space, in the rig and in its atlas alike. It is an error in 3.8.",
	why: "Some atlas readers trim the name, and then cannot find the rig's region. The 3.8 JavaScript reader is one. Rename the image, and export again.",
	example: { bad: '"flag ": { … }', good: '"flag": { … }', language: "text" },
	check: {
		file({ art }, { rig, report }): void {
			if (art?.kind !== "atlas") return;
			const isTrimmed = TRAITS.oldAtlasReader[rig.version];
			for (const { use, region } of spacedRegions(rig.skins, rig)) {
				if (!art.atlas.regions.has(region)) continue;
				const found = `The region name ${quote(region)} ${/^\s/.test(region) ? "starts" : "ends"} with a space`;
				if (!isTrimmed) {
					report({ ...placeOf(use), message: `${found}, which some atlas readers trim; loading then fails.` });
					continue;
				}
				report({
					...placeOf(use),
					severity: "error",
					effect: "breaks",
					message: `${found}, which the ${rig.version} atlas reader trims; loading fails.`,
					fix: () => drawFrom(use, region.trim()),
				});
			}
		},
	},
};

const spacedRegions = memoised((skins: Declarations<Skin>, rig: Rig) => {
	const isSpaced = (name: string): boolean => name !== name.trim();
	if (![...regionNames(rig)].some(isSpaced)) return [];
	return imageUses(skins).flatMap((use) => {
		const region = use.image.regions.find(isSpaced);
		return region === undefined ? [] : [{ use, region }];
	});
});
