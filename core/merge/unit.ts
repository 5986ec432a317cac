import { SIDES, type Side, type Source } from "../protocol/merge";
import type { Pass } from "./pass";
import { isSpeltAlike } from "./spelt-alike";
import type { Members, Spot } from "./spot";

/** Members of an object that mean something only together, and so come from one side. */
export interface Unit {
	readonly names: readonly string[];
	isSame(one: Source, other: Source): boolean;
	merge(): Members;
}

export function isWrittenAlike({ nodes }: Spot, names: readonly string[], one: Source, other: Source): boolean {
	return names.every((name) => isSpeltAlike(nodes[one]?.member(name), nodes[other]?.member(name)));
}

/** Between two that mean the same: the one whose numbers can stay as they are. */
export function fittingSide({ setup, writer }: Pass, { path, nodes }: Spot, names: readonly string[]): Side {
	const [first, second] = SIDES.filter((side) => setup.fits(side, path));
	if (first && !second) return first;
	return writer.respeller((source) => names.map((name) => nodes[source]?.member(name)?.text).join());
}
