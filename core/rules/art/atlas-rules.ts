import { atlasDamagedImage } from "./atlas-damaged-image";
import { atlasDuplicateRegion } from "./atlas-duplicate-region";
import { atlasInvalidValue } from "./atlas-invalid-value";
import { atlasMissingBlankLine } from "./atlas-missing-blank-line";
import { atlasMissingBounds } from "./atlas-missing-bounds";
import { atlasMissingImage } from "./atlas-missing-image";
import { atlasMissingPageSize } from "./atlas-missing-page-size";
import { atlasMisspeltField } from "./atlas-misspelt-field";
import { atlasPageSizeMismatch } from "./atlas-page-size-mismatch";
import { atlasRegionOffPage } from "./atlas-region-off-page";
import type { AtlasRule } from "./atlas-rule";
import { atlasStrayBlankLine } from "./atlas-stray-blank-line";
import { atlasStraySpace } from "./atlas-stray-space";
import { fileEncoding } from "./file-encoding";

export const ATLAS_RULES: readonly AtlasRule[] = [
	fileEncoding,
	atlasStraySpace,
	atlasStrayBlankLine,
	atlasMissingBlankLine,
	atlasMissingImage,
	atlasDamagedImage,
	atlasMissingPageSize,
	atlasPageSizeMismatch,
	atlasMissingBounds,
	atlasMisspeltField,
	atlasInvalidValue,
	atlasRegionOffPage,
	atlasDuplicateRegion,
];

/** The rules that keep quiet for some rigs. */
export const CODES_THAT_DEPEND_ON_USERS: ReadonlySet<string> = new Set([
	atlasStraySpace.code,
	atlasMissingPageSize.code,
]);
