import { quote } from "../../base/wording";
import { inheritsNormally } from "../../rig/inherit";
import type { Rig } from "../../rig/rig";
import { bonesOf } from "./constrained-bones";
import { reposedBoneCaveats } from "./reposed-bones";
import type { Step } from "./step";
import { flagIsSet, isEverPartial, mixValues } from "./transform-mixes";

/** The text needs only a new name, but some constraints are solved differently. */
export const TO_4_2: Step = {
	caveats: (rig: Rig): string[] => [...unsolvedChains(rig), ...longTurns(rig), ...reposedBoneCaveats(rig)],
	passes: [],
};

function unsolvedChains(rig: Rig): string[] {
	return rig.constraintsByKind.ik.all.flatMap((constraint) => {
		const bones = bonesOf(rig, constraint);
		const odd = bones.find((bone) => !inheritsNormally(bone));
		if (bones.length < 2 || !odd) return [];
		return `IK constraint ${quote(constraint.name)} does nothing from 4.2 on, since bone ${quote(odd.name)} does not inherit normally.`;
	});
}

function longTurns(rig: Rig): string[] {
	return rig.constraintsByKind.transform.all
		.filter((it) => flagIsSet(it, "local") && !flagIsSet(it, "relative"))
		.filter((it) => ["mixRotate", "mixShearY"].some((mix) => isEverPartial(mixValues(rig, it, mix))))
		.map(
			({ name }) =>
				`Transform constraint ${quote(name)} no longer turns the short way from 4.2 on, which shows when its bones' local angles are over 180° from its target's.`,
		);
}
