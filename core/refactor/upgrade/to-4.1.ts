import { quote } from "../../base/wording";
import { moveDeformGroup } from "../../convert/deform-group";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import type { Step } from "./step";
import { everMixesOnlyScaleY } from "./transform-mixes";

export const TO_4_1: Step = { caveats: wokenScales, passes: [moveDeformKeys] };

function wokenScales(rig: Rig): string[] {
	return rig.constraintsByKind.transform.all
		.filter((it) => everMixesOnlyScaleY(rig, it))
		.map(
			({ name }) =>
				`Transform constraint ${quote(name)} did nothing while "mixScaleY" was its only mix. From 4.1 on it scales.`,
		);
}

function moveDeformKeys(rig: Rig): TextEdit[] {
	return rig.animations.all.flatMap(({ node }) => {
		const group = node.member("deform");
		return (group && moveDeformGroup(rig, group, "attachments")) ?? [];
	});
}
