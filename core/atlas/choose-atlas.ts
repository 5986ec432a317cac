import { baseName } from "../sniff/file-names";
import { foldedName } from "../sniff/folded-name";
import { asMeant } from "./as-meant";
import type { Atlas } from "./atlas";

export interface AtlasCandidate {
	readonly fileName: string;
	readonly atlas: Atlas;
}

/**
 * Picks a rig's atlas among those in its folder: one with the same base name, else the one that covers most of its
 * regions, then the first by name. An atlas with another name that covers none is not the rig's.
 */
export function chooseAtlas<Candidate extends AtlasCandidate>(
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

export function isNamesake(atlasFileName: string, rigFileName: string): boolean {
	return foldedName(baseName(atlasFileName)) === foldedName(baseName(rigFileName));
}

function countCovered(atlas: Atlas, regions: ReadonlySet<string>): number {
	// A slip in the rig's own atlas does not make it another rig's.
	const { regionNames } = asMeant(atlas);
	return [...regions].filter((name) => regionNames.has(name)).length;
}
