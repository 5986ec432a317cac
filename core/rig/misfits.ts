import { memoised } from "../base/memoised";
import { countMisfitsIn, SAMPLED_ANIMATIONS } from "../format/infer-version";
import { ANIMATION } from "../format/table/animation";
import { SKELETON, SKIN } from "../format/table/skeleton";
import type { ValueType } from "../format/types";
import { byVersion } from "../format/versions";
import { isAnimation, isOneOf, type Skip } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import type { FormatVersion } from "../protocol/version";
import type { Animation, Rig } from "./rig";

/** What `inferVersions` counts for each version, but reading only the parts that were edited since the last call. */
export function misfitsByVersion(rig: Rig): Readonly<Record<FormatVersion, number>> {
	const misfits = [
		misfitsInLists(rig.bones, rig),
		...rig.skins.all.map(({ node }) => misfitsIn(node)(SKIN)),
		...rig.animations.all.slice(0, SAMPLED_ANIMATIONS).map((it) => misfitsInAnimation(it.node, it)),
	];
	return byVersion((version) => misfits.reduce((sum, counts) => sum + counts[version], 0));
}

/** Versions differ in the type that they give a part of an animation. */
const misfitsIn = memoised((node: JsonNode) =>
	memoised((type: ValueType) => byVersion((version) => countMisfitsIn(node, type, version))),
);

const misfitsInAnimation = memoised((animation: JsonNode, { parts = [] }: Animation) => {
	const partAt = new Map(parts.map(({ node }) => [node.start, node]));
	return byVersion((version) => {
		let inParts = 0;
		const countApart: Skip = ({ start }, type) => {
			const part = partAt.get(start);
			if (part) inParts += misfitsIn(part)(type)[version];
			return part !== undefined;
		};
		return countMisfitsIn(animation, ANIMATION, version, countApart) + inParts;
	});
});

const misfitsInLists = memoised((_bones: Rig["bones"], { json, skins }: Rig) => {
	const isSkin = isOneOf(skins.all);
	const skip: Skip = (node, type) => isAnimation(node, type) || isSkin(node, type);
	return byVersion((version) => countMisfitsIn(json.root, SKELETON, version, skip));
});
