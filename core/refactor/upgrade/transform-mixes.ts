import { numberIn } from "../../format/fields";
import { PATH_CONSTRAINT, TRANSFORM_CONSTRAINT } from "../../format/table/constraints";
import type { Constraint, Rig } from "../../rig/rig";
import { keyedBy } from "../timelines-under";

/** A mix of a transform or a path constraint: in the setup pose, in each key, and at each handle of its curves. */
export function mixValues(rig: Rig, constraint: Constraint, mix: string): number[] {
	const keyed = keyedBy(rig, constraint).flatMap(({ kind, keys }) => {
		const channel = kind.channels.findIndex(({ field }) => field === mix);
		return (channel < 0 ? [] : keys).flatMap(({ node, curve }) => [
			numberIn(node, mix, kind.key, rig.version),
			...(curve?.isNumberArray ? curve.numbers().filter((_, at) => at >> 2 === channel && at % 2 === 1) : []),
		]);
	});
	const type = constraint.kind === "path" ? PATH_CONSTRAINT : TRANSFORM_CONSTRAINT;
	return [numberIn(constraint.node, mix, type, rig.version), ...keyed];
}

/** Whether a mix is ever neither off nor full, where whole turns of an angle would cancel out. */
export function isEverPartial(values: readonly number[]): boolean {
	return values.some((value) => !Number.isInteger(value) || value !== values[0]);
}

export function flagIsSet({ node }: Constraint, flag: "local" | "relative"): boolean {
	return node.member(flag)?.boolean === true;
}
