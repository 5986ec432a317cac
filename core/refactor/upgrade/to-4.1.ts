import type { TextEdit } from "../../protocol/problem";
import { moveDeformGroup } from "../../rig/move-deform-group";
import type { Rig } from "../../rig/rig";
import { reposedBoneCaveats } from "./constrained-bones";
import type { Step } from "./step";

export const TO_4_1: Step = { caveats: reposedBoneCaveats, passes: [moveDeformKeys] };

function moveDeformKeys(rig: Rig): TextEdit[] {
	return rig.animations.all.flatMap(({ node }) => {
		const group = node.member("deform");
		return (group && moveDeformGroup(group)?.edits) ?? [];
	});
}
