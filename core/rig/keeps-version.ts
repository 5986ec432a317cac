import { memoised } from "../base/memoised";
import { countMisfitsIn, fittestVersions, SAMPLED_ANIMATIONS } from "../format/infer-version";
import { ANIMATION } from "../format/table/animation";
import { SKELETON, SKIN } from "../format/table/skeleton";
import type { ObjectType } from "../format/types";
import { byVersion } from "../format/versions";
import { isAnimation, isOneOf, type Skip } from "../format/walk-format";
import type { JsonNode } from "../json/json-node";
import type { Rig } from "./rig";

/**
 * Whether an edited rig is still of its version. Any edit may change one that was inferred, and with it the meaning of
 * everything. This counts what `inferVersions` does, but only in the parts that were edited since the last call.
 */
export function keepsVersion(rig: Rig): boolean {
	if (rig.header.basis !== "inferred") return true;
	const misfits = [
		misfitsInLists(rig.bones, rig),
		...rig.skins.all.map(({ node }) => misfitsIn(node, SKIN)),
		...rig.animations.all.slice(0, SAMPLED_ANIMATIONS).map(({ node }) => misfitsIn(node, ANIMATION)),
	];
	const fittest = fittestVersions((version) => misfits.reduce((sum, counts) => sum + counts[version], 0));
	return fittest.join() === rig.header.formats.join();
}

const misfitsIn = memoised((node: JsonNode, type: ObjectType) =>
	byVersion((version) => countMisfitsIn(node, type, version)),
);

const misfitsInLists = memoised((_bones: Rig["bones"], { json, skins }: Rig) => {
	const isSkin = isOneOf(skins.all);
	const skip: Skip = (node, type) => isAnimation(node, type) || isSkin(node, type);
	return byVersion((version) => countMisfitsIn(json.root, SKELETON, version, skip));
});
