import { quote } from "../../base/wording";
import type { Bone } from "../../rig/rig";
import { bonesActivatedBy, hasSkinBones } from "../../rig/skin-bones";
import { findInfluence } from "../../rig/vertices";
import { SAIL } from "../example-places";
import type { Rule } from "../rule";

export const weightBoneInactive: Rule = {
	code: "weight-bone-inactive",
	severity: "hint",
	effect: "misplays",
	what: "An attachment is weighted to a skin bone that its own skin does not list.",
	why: "Unless the game combines it with a skin that does, those vertices are pulled to the origin.",
	example: { at: `${SAIL}/vertices/1`, bad: "4", good: "1" },
	check: {
		weightedVertices(vertices, { rig, report }): void {
			const { attachment, node } = vertices;
			if (!hasSkinBones(rig.bones)) return;
			const isOff = (bone: Bone | undefined): boolean =>
				bone?.skinOnly === true && !bonesActivatedBy(attachment.skin, rig).has(bone);
			// Where the slot's own bone is off too, the attachment is hidden along with it.
			const found = isOff(rig.slots.get(attachment.slot)?.bone)
				? undefined
				: findInfluence(vertices, (bone) => isOff(rig.bones.all[bone]));
			if (!found) return;
			const bone = `skin bone ${quote(rig.bones.all[found.bone]?.name ?? "")}`;
			report({
				at: node.item(found.at) ?? node,
				message: `Vertex ${found.vertex} is weighted to ${bone}, which skin ${quote(attachment.skin.name)} lacks; it is pulled to the origin.`,
			});
		},
	},
};
