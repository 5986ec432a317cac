import type { JsonNode } from "../json/json-node";
import { FORMAT_VERSIONS, type FormatVersion } from "../protocol/version";
import { ANIMATION } from "./table/animation";
import { SKELETON } from "./table/skeleton";
import type { ValueType } from "./types";
import { isAnimation, type Skip, walkFormat } from "./walk-format";

/** The versions whose spelling the content departs from least, oldest first. */
export function inferVersions(root: JsonNode): FormatVersion[] {
	return fittestVersions((version) => countMisfits(root, version));
}

export function fittestVersions(misfitsOf: (version: FormatVersion) => number): FormatVersion[] {
	const misfits = FORMAT_VERSIONS.map(misfitsOf);
	const fewest = Math.min(...misfits);
	return FORMAT_VERSIONS.filter((_, index) => misfits[index] === fewest);
}

/** Enough to tell, and few enough that a huge rig with no header still checks quickly. */
export const SAMPLED_ANIMATIONS = 40;

function countMisfits(root: JsonNode, version: FormatVersion): number {
	const animations = root.member("animations")?.members().slice(0, SAMPLED_ANIMATIONS) ?? [];
	return animations.reduce(
		(misfits, animation) => misfits + countMisfitsIn(animation, ANIMATION, version),
		countMisfitsIn(root, SKELETON, version),
	);
}

/** How many things in a part of a rig are spelt as only other versions spell them. Animations inside it do not count. */
export function countMisfitsIn(
	node: JsonNode,
	type: ValueType,
	version: FormatVersion,
	skip: Skip | undefined = type === ANIMATION ? undefined : isAnimation,
): number {
	let misfits = 0;
	const count = (): number => misfits++;
	const visitor = { foreignMember: count, unknownChoice: count, foreignCurve: count };
	walkFormat(node, type, version, visitor, skip);
	return misfits;
}
