import type { Art } from "../atlas/art";
import { authoredSize } from "../atlas/region-image";
import { memoised } from "../base/memoised";
import { summariseAnimation } from "../features/animation-summary";
import { findSwatches, spellColor } from "../features/colors";
import { complete, type Regions } from "../features/completion/complete";
import { formatDocument } from "../features/format-document";
import { hoverAt } from "../features/hover/hover";
import { inlayHints as findInlayHints } from "../features/inlay-hints";
import { findLenses } from "../features/lenses";
import { findDefinitions, findHighlights, findReferences, regionNamedAt } from "../features/navigation";
import { findFolds, MAX_FOLDS } from "../features/structure/folding";
import { outline as findOutline } from "../features/structure/outline";
import { selectionRanges } from "../features/structure/selection-ranges";
import { nameTokens } from "../features/symbols/name-tokens";
import { prepareRename, renameSymbol } from "../features/symbols/rename";
import { searchSymbols } from "../features/symbols/search-symbols";
import type { Span, TextEdit } from "../protocol/problem";
import { DOCUMENT, onRig, type RigAnalysis } from "./rig-analysis";

export type { Suggestion } from "../features/completion/complete";
export { withoutTabStops } from "../features/completion/snippets";
export { plainText } from "../features/hover/markdown";
export { type Cutout, thumbnail } from "../features/hover/thumbnail";
export { DEFAULT_HINTS, type HintKinds } from "../features/inlay-hints";
export type { OutlineItem } from "../features/structure/outline";
export { matcherFor } from "../features/symbols/search-symbols";

/** What the value at a position means, in Markdown, and the region whose picture goes with it. */
export const hover = onRig(hoverAt);
/** What may be typed at a position. The art adds the names of its regions, and `looseSizes` the sizes of loose images. */
export const completions = onRig((rig, position: number, art: Art, looseSizes?: Regions) =>
	complete(rig, position, looseSizes ?? regionsOf(art)),
);
/** The labels that show inside a span of the text, such as the vertex that a deform offset starts at. */
export const inlayHints = onRig(findInlayHints);

/** Where the name at a position is declared. */
export const definitions = onRig(findDefinitions);
/** The region that the name at a position draws, whose definition is in the art. */
export const regionAt = onRig(regionNamedAt);
/** Every use of the name at a position. */
export const references = onRig(findReferences);
/** The places that light up with the one at a position. */
export const highlights = onRig(findHighlights);
/** Every name inside a span, with the kind of thing that it names. */
export const names = onRig(nameTokens);
/** The declarations whose names match, up to a limit. */
export const symbols = onRig(searchSymbols);
/** The symbol at a position, or why it cannot be renamed. */
export const renamable = onRig(prepareRename);
/** The edits that rename a symbol everywhere, and leave every pose and image as it was. */
export const rename = onRig(renameSymbol);

/** The rig's parts, as a tree. */
export const outline = onRig(findOutline);
/** The spans around a position, from the innermost out. */
export const selections = onRig(selectionRanges);
/** The animations that have room for a line above them. */
export const lenses = onRig(findLenses);
/** One line about an animation; undefined when there is none of that name. */
export const animationSummary = onRig((rig, name: string) => {
	const animation = rig.animations.get(name);
	return animation && summariseAnimation(animation, rig);
});

/** Every colour in the text. */
export const colors = onRig(findSwatches);
/** How a colour is written at a position. */
export const colorText = onRig(spellColor);

/** The lines that can be folded, up to a limit. */
export function folds(analysis: RigAnalysis, limit = MAX_FOLDS): ReturnType<typeof findFolds> {
	return findFolds(analysis[DOCUMENT].json, Math.min(limit, MAX_FOLDS));
}

/** The edits that lay out the text, or a span of it, as the Spine editor does. */
export function format(analysis: RigAnalysis, within?: Span): TextEdit[] {
	return formatDocument(analysis[DOCUMENT].json, within);
}

const regionsOf = memoised((art: Art): Regions => {
	if (art.kind === "loose") return new Map([...art.files.keys()].map((name) => [name, undefined]));
	if (art.kind === "none") return new Map();
	return new Map([...art.atlas.regions.keys()].map((name) => [name, authoredSize(art.atlas, name)]));
});
