import { memoised } from "../../base/memoised";
import type { JsonNode } from "../../json/json-node";
import type { Bone, Rig } from "../../rig/rig";
import { timelinesUnder } from "../timelines-under";
import { bonesOf, isEver } from "./constrained-bones";
import { hasMode } from "./path-spacing";

/** By the setup pose, by a key, or by a constraint that fits its length. */
export function isEverScaled(rig: Rig, bone: Bone): boolean {
	return stretchedBones(rig).has(bone) || isEver("scale", rig, bone);
}

const stretchedBones = memoised((rig: Rig): ReadonlySet<Bone> => {
	const { ik, path } = rig.constraintsByKind;
	const stretches = ({ node }: { node: JsonNode }): boolean =>
		["stretch", "compress"].some((flag) => node.member(flag)?.boolean);
	const keyed = timelinesUnder(rig, "ik").filter(({ keys }) => keys.some(stretches));
	const stretching = [
		...ik.all.filter(stretches),
		...keyed.flatMap(({ target: [name] }) => ik.get(name) ?? []),
		...path.all.filter((it) => hasMode(it, "rotateMode", "chainscale")),
	];
	return new Set(stretching.flatMap((it) => bonesOf(rig, it)));
});
