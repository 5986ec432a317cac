import { MAX_PAGES } from "../atlas/art";
import { asMeant } from "../atlas/as-meant";
import type { Atlas, AtlasPage } from "../atlas/atlas";

export { MAX_PAGES } from "../atlas/art";
export {
	chooseAtlas as choose,
	chooseOtherAtlases as chooseOthers,
	isNamedLike,
	isNamesake,
	isTwin,
	stemOf,
} from "../atlas/choose-atlas";
export { isForeignAtlas as isForeign } from "../atlas/damage";
export { isPremultiplied } from "../atlas/is-premultiplied";
export { parseAtlas as parse } from "../atlas/parse-atlas";
export { authoredSize, findRegion, regionImage } from "../atlas/region-image";
export { checkAtlas as check, dependsOnUsers } from "../rules/check-atlas";

/** The pages whose images `check` needs to be told of. */
export function pagesToRead(atlas: Atlas): readonly AtlasPage[] {
	return asMeant(atlas).pages.slice(0, MAX_PAGES);
}

/** Whether it holds any of these regions, or would but for a slip. */
export function holdsAny(atlas: Atlas, regions: Iterable<string>): boolean {
	return [...regions].some((region) => asMeant(atlas).regionNames.has(region));
}

/** Whether its text is no atlas at all, as an empty file is not. */
export function isDamaged(atlas: Atlas): boolean {
	return asMeant(atlas).damage !== undefined;
}
