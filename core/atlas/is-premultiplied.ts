import type { AtlasPage } from "./atlas";
import { fieldOf } from "./fields";

/** The layout before 4.0 has no `pma` field, so there only a name such as "hero-pma.atlas" tells. */
export function isPremultiplied(page: AtlasPage, atlasName: string): boolean {
	if (fieldOf(page, "pma")) return page.premultiplied;
	const isOldLayout = page.regions.some((region) => fieldOf(region, "xy"));
	return isOldLayout && [atlasName, page.name.text].some((name) => /(?:^|[^a-z])pma(?:[^a-z]|$)/i.test(name));
}
