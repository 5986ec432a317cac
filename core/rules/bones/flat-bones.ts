import { memoised } from "../../base/memoised";
import type { JsonNode } from "../../json/json-node";
import type { Declarations } from "../../rig/declarations";
import { inheritOf, inheritsNormally } from "../../rig/inherit";
import type { Bone, Rig } from "../../rig/rig";

/** How a bone comes to have no area. Scale keys multiply the setup's scale, so no animation undoes that. */
export interface Flatness {
	/** The scale of 0, on this bone or on one above. */
	readonly cause: JsonNode;
	/** Whether both axes are gone. */
	readonly isPoint: boolean;
	/** False when rounding may leave it a trace of area, or a transform constraint may give it a scale. */
	readonly isExact: boolean;
}

/** The bones that the setup pose scales to a line or a point. Nearly always there are none. */
export const flatBones = memoised((bones: Declarations<Bone>, rig: Rig): ReadonlyMap<Bone, Flatness> => {
	const flat = new Map<Bone, Flatness>();
	const driven = new Set(
		rig.constraintsByKind.transform.all.flatMap(({ node }) =>
			(node.member("bones")?.items() ?? []).map((item) => item.string),
		),
	);
	for (const bone of bones.all) {
		const zeros = [bone.node.member("scaleX"), bone.node.member("scaleY")].filter((scale) => scale?.number === 0);
		const above = bone.parent && flat.get(bone.parent);
		const inherited = above && passesOn(above, bone) ? above : undefined;
		const cause = zeros[0] ?? inherited?.cause;
		if (!cause) continue;
		const liesInPoint = inherited?.isPoint === true && inherited.isExact && inheritsNormally(bone);
		const isExact = (zeros.length > 0 || liesInPoint) && !driven.has(bone.name);
		flat.set(bone, { cause, isPoint: zeros.length === 2 || liesInPoint, isExact });
	}
	return flat;
});

/** Up to 4.2, even a bone that does not inherit scale is lost in a parent that is a point. */
function passesOn({ isPoint }: Flatness, child: Bone): boolean {
	return !(isPoint ? /^onlyTranslation/i : /^(onlyTranslation|noScale)/i).test(inheritOf(child));
}
