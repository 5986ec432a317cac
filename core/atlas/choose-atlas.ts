import { baseName, foldedName } from "../sniff/file-names";
import { isWideText } from "../sniff/text-encoding";
import type { Art, NamedAtlas } from "./art";
import { asMeant } from "./as-meant";
import type { Atlas } from "./atlas";

/**
 * Picks a rig's atlas among those in its folder: one with the same base name, else the one that covers most of its
 * regions, then the first by name. An atlas with another name that covers none is not the rig's.
 */
export function chooseAtlas<Candidate extends NamedAtlas>(
	rigFileName: string,
	regions: ReadonlySet<string>,
	candidates: readonly Candidate[],
): Candidate | undefined {
	const namesakes = candidates.filter(({ fileName }) => isNamesake(fileName, rigFileName));
	const [best] = (namesakes.length > 0 ? namesakes : candidates)
		.map((candidate) => ({ candidate, covered: countCovered(candidate.atlas, regions) }))
		.sort((a, b) => b.covered - a.covered || (a.candidate.fileName < b.candidate.fileName ? -1 : 1));
	return best && (namesakes.length > 0 || best.covered > 0) ? best.candidate : undefined;
}

/**
 * The other atlases that a game may load the rig with: the chosen one's "-pma" twin, any that covers nearly all of its
 * regions, and any that is too damaged to tell by, if it is named like the rig or the rig has no other art.
 */
export function chooseOtherAtlases<Candidate extends NamedAtlas>(
	rigFileName: string,
	regions: ReadonlySet<string>,
	art: Art,
	candidates: readonly Candidate[],
): Candidate[] {
	return candidates.filter(({ fileName, atlas }) => {
		if (art.kind === "atlas" && isTwin(fileName, art.fileName)) return true;
		if (isUnusable(atlas) && (art.kind === "none" || isNamedLike(fileName, rigFileName))) return true;
		return countCovered(atlas, regions) >= NEARLY_ALL * regions.size;
	});
}

const NEARLY_ALL = 0.75;

/** A file that is cut short within a field's name ends in what reads as a region. */
function isUnusable(atlas: Atlas): boolean {
	if (isWideText(atlas.text)) return true;
	const { damage, regions } = asMeant(atlas);
	return damage !== undefined || [...regions.values()].every(({ fields }) => fields.length === 0);
}

/** "hero.atlas" and "hero-pma.atlas". */
export function isTwin(atlasFileName: string, otherFileName: string): boolean {
	return stemOf(atlasFileName) === stemOf(otherFileName);
}

/** "hero.atlas" and "hero-pma.atlas" are named like "hero-pro.json". */
export function isNamedLike(atlasFileName: string, rigFileName: string): boolean {
	const [stem, rig] = [stemOf(atlasFileName), stemOf(rigFileName)];
	return rig.startsWith(stem) && !/\p{Letter}/u.test(rig.charAt(stem.length));
}

/** What twins have in common. */
export function stemOf(fileName: string): string {
	return foldedName(baseName(fileName)).replace(/[-_. ]pma$/, "");
}

export function isNamesake(atlasFileName: string, rigFileName: string): boolean {
	return foldedName(baseName(atlasFileName)) === foldedName(baseName(rigFileName));
}

function countCovered(atlas: Atlas, regions: ReadonlySet<string>): number {
	// A slip in the rig's own atlas does not make it another rig's.
	const { regionNames } = asMeant(atlas);
	return [...regions].filter((name) => regionNames.has(name)).length;
}
