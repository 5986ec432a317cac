import type { AtlasPage } from "../../atlas/atlas";
import { fieldOf } from "../../atlas/fields";
import { quote } from "../../base/wording";
import type { Fix, TextEdit } from "../../protocol/problem";
import { trailingIndent } from "../../text/trailing-indent";
import type { AtlasContext, Rule } from "../rule";
import { lineBreakOf } from "./atlas-fixes";
import { isOnlyFor38 } from "./atlas-stray-space";
import { attempts } from "./misspelt-fields";

export const atlasMissingPageSize: Rule = {
	code: "atlas-missing-page-size",
	severity: "error",
	effect: "misplays",
	what: "A page has no size, or a size of 0.",
	why: "From 4.0 the runtimes divide by it, so every UV on the page is NaN or infinite.",
	example: {
		bad: "flag.png\nflag\nbounds: 0, 0, 40, 20",
		good: "flag.png\nsize: 64, 32\nflag\nbounds: 0, 0, 40, 20",
		language: "spine-atlas",
	},
	check: {
		atlasPage(page, context): void {
			const { users, report } = context;
			const field = fieldOf(page, "size");
			const isMissing = field ? page.width === 0 || page.height === 0 : !attempts(page, "size");
			if (!isMissing || page.regions.length === 0 || isOnlyFor38(users)) return;
			report({
				at: field ?? page.name,
				message: `The page ${quote(page.name.text)} has no size, so the UVs of its regions are divided by zero.`,
				fix: () => writePageSize(page, context),
			});
		},
	},
};

export function writePageSize(page: AtlasPage, { atlas, images }: AtlasContext): Fix | undefined {
	const image = images.get(page.name.text);
	if (image?.kind !== "image") return undefined;
	const size = `size: ${image.width}, ${image.height}`;
	return { title: `Write "${size}"`, safe: true, edits: [sizeEdit(page, size, atlas.text)] };
}

function sizeEdit(page: AtlasPage, size: string, text: string): TextEdit {
	const field = fieldOf(page, "size");
	if (field) return { start: field.start, end: field.end, text: size };
	const [first] = page.fields;
	const indent = first ? trailingIndent(text.slice(page.name.end, first.start)) : "";
	return { start: page.name.end, end: page.name.end, text: lineBreakOf(text) + indent + size };
}
