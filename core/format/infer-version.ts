import type { JsonNode } from "../json/json-node";
import { FORMAT_VERSIONS, type FormatVersion } from "../protocol/version";
import { ANIMATION } from "./table/animation";
import { SKELETON } from "./table/skeleton";
import type { ObjectType } from "./types";
import { isAnimation, walkFormat } from "./walk-format";

/** The versions whose spelling the content departs from least, oldest first. */
export function inferVersions(root: JsonNode): FormatVersion[] {
	const misfits = FORMAT_VERSIONS.map((version) => countMisfits(root, version));
	const fewest = Math.min(...misfits);
	return FORMAT_VERSIONS.filter((_, index) => misfits[index] === fewest);
}

/** Enough to tell, and few enough that a huge rig with no header still checks quickly. */
const SAMPLE = 40;

export function countMisfits(root: JsonNode, version: FormatVersion): number {
	const animations = root.member("animations")?.members().slice(0, SAMPLE) ?? [];
	return animations.reduce(
		(misfits, animation) => misfits + countMisfitsIn(animation, ANIMATION, version),
		countMisfitsIn(root, SKELETON, version),
	);
}

/** How many things in a part of a rig are spelt as only other versions spell them. Animations inside it do not count. */
export function countMisfitsIn(node: JsonNode, type: ObjectType, version: FormatVersion): number {
	let misfits = 0;
	const count = (): number => misfits++;
	const visitor = { foreignMember: count, unknownChoice: count, foreignCurve: count };
	walkFormat(node, type, version, visitor, type === ANIMATION ? undefined : isAnimation);
	return misfits;
}
