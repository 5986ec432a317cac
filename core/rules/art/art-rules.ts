import type { Rule } from "../rule";
import { atlasLayoutTooNew } from "./atlas-layout-too-new";
import { ATLAS_RULES } from "./atlas-rules";
import { missingImage } from "./missing-image";
import { missingRegion } from "./missing-region";

/** For the registry. The rules about an atlas's own text have nothing to check in a rig. */
export const ART_RULES: readonly Rule[] = [
	missingRegion,
	missingImage,
	atlasLayoutTooNew,
	...ATLAS_RULES.map((rule) => ({ check: {}, ...rule })),
];
