import { moveDeformGroup } from "../../convert/deform-group";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import type { Step } from "./step";

export const TO_4_1: Step = { passes: [moveDeformKeys] };

function moveDeformKeys(rig: Rig): TextEdit[] {
	return rig.animations.all.flatMap(({ node }) => {
		const group = node.member("deform");
		return (group && moveDeformGroup(rig, group, "attachments")) ?? [];
	});
}
