import { memoised } from "../base/memoised";
import { countMisfitsIn, fittestVersions, SAMPLED_ANIMATIONS } from "../format/infer-version";
import { ANIMATION } from "../format/table/animation";
import { SKELETON, SKIN } from "../format/table/skeleton";
import type { ValueType } from "../format/types";
import { byVersion } from "../format/versions";
import { isAnimation, isOneOf, type Skip } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import type { Animation, Rig } from "./rig";

/**
 * Whether an edited rig is still of its version. Any edit may change one that was inferred, and with it the meaning of
 * everything. This counts what `inferVersions` does, but only in the parts that were edited since the last call.
 */
export function keepsVersion(rig: Rig): boolean {
	if (rig.header.basis !== "inferred") return true;
	const misfits = [
		misfitsInLists(rig.bones, rig),
		...rig.skins.all.map(({ node }) => misfitsIn(node)(SKIN)),
		...rig.animations.all.slice(0, SAMPLED_ANIMATIONS).map((it) => misfitsInAnimation(it.node, it)),
	];
	const fittest = fittestVersions((version) => misfits.reduce((sum, counts) => sum + counts[version], 0));
	return fittest.join() === rig.header.formats.join();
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
