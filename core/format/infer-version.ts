import type { JsonNode } from "../json/json-node";
import { FORMAT_VERSIONS, type FormatVersion } from "../protocol/version";
import { ANIMATION } from "./table/animation";
import { SKELETON } from "./table/skeleton";
import { type FormatVisitor, isAnimation, walkFormat } from "./walk-format";

/** The versions whose spelling the content departs from least, oldest first. */
export function inferVersions(root: JsonNode): FormatVersion[] {
	const misfits = FORMAT_VERSIONS.map((version) => countMisfits(root, version));
	const fewest = Math.min(...misfits);
	return FORMAT_VERSIONS.filter((_, index) => misfits[index] === fewest);
}

/** Enough to tell, and few enough that a huge rig with no header still checks quickly. */
const SAMPLE = 40;

export function countMisfits(root: JsonNode, version: FormatVersion): number {
	let misfits = 0;
	const visitor: FormatVisitor = {
		foreignMember: () => misfits++,
		unknownChoice: () => misfits++,
		foreignCurve: () => misfits++,
	};
	walkFormat(root, SKELETON, version, visitor, isAnimation);
	for (const animation of root.member("animations")?.members().slice(0, SAMPLE) ?? []) {
		walkFormat(animation, ANIMATION, version, visitor);
	}
	return misfits;
}
