import { memoised } from "../base/memoised";
import type { Span } from "../protocol/problem";
import { isImageName } from "../sniff/file-names";
import type { Atlas, AtlasField, AtlasWord, Block } from "./atlas";
import { type Damage, damageOf } from "./damage";
import { atlasOfBlocks } from "./parse-atlas";
import { readField } from "./split-blocks";

/**
 * An atlas as its author meant it. One blank line too many or too few changes the meaning of all that follows, so the
 * rules report that line and otherwise look at this.
 */
export interface MeantAtlas extends Atlas {
	/** Each name as written, and without the spaces around it. */
	readonly regionNames: ReadonlySet<string>;
	/** Lines that a blank line has turned into pages. `gap` is the blank text before each. */
	readonly falsePages: readonly { readonly line: AtlasWord; readonly gap: Span }[];
	/** Pages that read as regions, for want of a blank line. */
	readonly falseRegions: readonly AtlasWord[];
	readonly damage: Damage | undefined;
}

export const asMeant: (atlas: Atlas) => MeantAtlas = memoised((asRead: Atlas) => {
	const { text } = asRead;
	const blocks: (Block & { fields: AtlasField[] })[] = [];
	const falsePages: { line: AtlasWord; gap: Span }[] = [];
	const falseRegions: AtlasWord[] = [];
	for (const block of asRead.blocks) {
		const { line } = block;
		const fields = [...block.fields];
		const previous = blocks.at(-1);
		if (previous && block.isPage) {
			const isField = FIELD_LINE.test(line.text);
			if (isField || (hasField(block, REGION_ONLY) && !hasField(block, PAGE_ONLY))) {
				falsePages.push({ line, gap: gapBefore(line, text) });
				if (isField) for (const field of [readField(line), ...fields]) previous.fields.push(field);
				else blocks.push({ isPage: false, line, fields });
				continue;
			}
		}
		const isFalseRegion = !block.isPage && !hasField(block, REGION_ONLY) && looksLikePage(block);
		if (isFalseRegion) falseRegions.push(line);
		blocks.push({ isPage: block.isPage || isFalseRegion, line, fields });
	}
	const atlas = falsePages.length + falseRegions.length > 0 ? atlasOfBlocks(text, blocks) : asRead;
	const regionNames = new Set<string>();
	for (const name of atlas.regions.keys()) regionNames.add(name).add(name.trim());
	return { ...atlas, regionNames, falsePages, falseRegions, damage: damageOf(atlas) };
});

const FIELD_LINE = /^\s*\w+\s*:[\w\s,.-]*$/;
const REGION_ONLY = ["bounds", "xy", "offsets", "rotate"];
const PAGE_ONLY = ["filter", "format", "repeat", "pma"];

function looksLikePage(block: Block): boolean {
	return hasField(block, PAGE_ONLY) || (isImageName(block.line.text.trim()) && hasField(block, ["size"]));
}

function hasField({ fields }: Block, names: readonly string[]): boolean {
	return fields.some(({ name }) => names.includes(name.text));
}

/** From the start of the first blank line above `line`. */
function gapBefore(line: AtlasWord, text: string): Span {
	let lastWritten = line.start;
	while (lastWritten > 0 && /\s/.test(text.charAt(lastWritten - 1))) lastWritten--;
	const restOfLine = /^.*?(?:\r\n|\r|\n)/s.exec(text.slice(lastWritten, line.start))?.[0] ?? "";
	return { start: lastWritten + restOfLine.length, end: line.start };
}
