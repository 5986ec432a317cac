import type { AtlasArt } from "../atlas/art";
import { asMeant } from "../atlas/as-meant";
import type { Problem } from "../protocol/problem";
import { atlasMissingPageSize } from "./art/atlas-missing-page-size";
import { atlasStraySpace } from "./art/atlas-stray-space";
import { engineRejectsAtlas } from "./engines/engine-rejects-atlas";
import { RULES } from "./registry";
import type { AtlasContext, AtlasSubjects, AtlasUser, CheckOptions } from "./rule";
import { indexByHook, RuleRunner } from "./rule-runner";
import { type CheckResult, type Leniency, toProblems } from "./to-problems";

export interface AtlasCheckOptions extends Leniency, Pick<CheckOptions, "encoding"> {
	readonly users?: readonly AtlasUser[];
}

export function checkAtlas(
	art: Pick<AtlasArt, "atlas" | "images">,
	{ encoding = "utf-8", users = [], ...leniency }: AtlasCheckOptions = {},
): CheckResult {
	const atlas = asMeant(art.atlas);
	const runner = new RuleRunner(RULES_BY_HOOK, (report) => ({ atlas, images: art.images, encoding, users, report }));
	runner.show("atlas", atlas);
	for (const page of atlas.pages) {
		runner.show("atlasPage", page);
		for (const region of page.regions) runner.show("atlasRegion", region);
	}
	return toProblems(runner.findings, leniency);
}

/** Whether the verdict may change once the rigs that use the atlas are known. */
export function dependsOnUsers({ code }: Problem): boolean {
	return [atlasStraySpace, atlasMissingPageSize, engineRejectsAtlas].some((rule) => rule.code === code);
}

const RULES_BY_HOOK = indexByHook<AtlasSubjects, AtlasContext>(RULES);
