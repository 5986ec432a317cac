import { numberIn } from "../../format/fields";
import { TRANSFORM_CONSTRAINT } from "../../format/table/constraints";
import type { Constraint, Rig } from "../../rig/rig";
import { keyedBy } from "../timelines-under";

/** The values that a transform constraint's mix has: in the setup pose, and in each key. */
export function mixValues(rig: Rig, constraint: Constraint, mix: string): number[] {
	const keyed = keyedBy(rig, constraint).flatMap(({ kind, keys }) =>
		keys.map(({ node }) => numberIn(node, mix, kind.key, rig.version)),
	);
	return [numberIn(constraint.node, mix, TRANSFORM_CONSTRAINT, rig.version), ...keyed];
}

/** Whether a mix is ever neither off nor full, where whole turns of an angle would cancel out. */
export function isEverPartial(values: readonly number[]): boolean {
	return values.some((value) => !Number.isInteger(value) || value !== values[0]);
}

export function flagIsSet({ node }: Constraint, flag: "local" | "relative"): boolean {
	return node.member(flag)?.boolean === true;
}
