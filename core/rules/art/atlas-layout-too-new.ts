import { asMeant } from "../../atlas/as-meant";
import type { Atlas, AtlasPage, AtlasRegion } from "../../atlas/atlas";
import { memoised } from "../../base/memoised";
import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import type { Rule } from "../rule";

export const atlasLayoutTooNew: Rule = {
	code: "atlas-layout-too-new",
	severity: "error",
	effect: "breaks",
	what: "A 3.8 rig has an atlas that is not in the 3.8 layout.",
	why: 'The 3.8 runtime reads fields by their place: size, format, filter and repeat for a page, and rotate, xy, size, orig, offset and index for a region. It throws "Invalid line" on the shorter layout of 4.0.',
	example: {
		bad: "flag\n  bounds: 0, 0, 40, 20",
		good: "flag\n  rotate: false\n  xy: 0, 0\n  size: 40, 20\n  orig: 40, 20\n  offset: 0, 0\n  index: -1",
		language: "text",
	},
	check: {
		file({ art }, { rig: { header, json }, report }): void {
			if (art?.kind !== "atlas" || header.formats.some((format) => !TRAITS.oldAtlasReader[format])) return;
			const stray = !asMeant(art.atlas).damage && firstInOtherLayout(art.atlas);
			if (!stray) return;
			report({
				at: header.versionNode ?? json.root,
				message: `A 3.8 runtime cannot read the fields of ${quote(stray.name.text)} in ${quote(art.fileName)}. Pack the atlas with legacy output.`,
			});
		},
	},
};

const PAGE_ORDER = "size, format, filter, repeat";
const REGION_ORDER = "rotate, xy, size, orig, offset, index";

const firstInOtherLayout = memoised((atlas: Atlas): AtlasPage | AtlasRegion | undefined =>
	asMeant(atlas)
		.pages.flatMap((page) => [page, ...page.regions])
		.find((owner) => {
			const order = owner.fields.map(({ name }) => name.text).join(", ");
			// A page's size is optional, and a nine-patch has two more fields.
			if ("regions" in owner) return order !== PAGE_ORDER && `size, ${order}` !== PAGE_ORDER;
			return order.replace(/size, split(?:, pad)?/, "size") !== REGION_ORDER;
		}),
);
