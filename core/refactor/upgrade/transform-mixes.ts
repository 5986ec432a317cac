import { numberIn } from "../../format/fields";
import { PATH_CONSTRAINT, TRANSFORM_CONSTRAINT } from "../../format/table/constraints";
import type { Constraint, Rig } from "../../rig/rig";
import type { Key, Timeline } from "../../rig/timelines";
import { keyedBy } from "../timelines-under";

/** A mix of a transform or a path constraint: in the setup pose, in each key, and at each handle of its curves. */
export function mixValues(rig: Rig, constraint: Constraint, mix: string): number[] {
	const keyed = keyedBy(rig, constraint).flatMap(({ kind, keys }) =>
		keys.flatMap((key) => valuesInKey(rig, kind, key, mix)),
	);
	const type = constraint.kind === "path" ? PATH_CONSTRAINT : TRANSFORM_CONSTRAINT;
	return [numberIn(constraint.node, mix, type, rig.version), ...keyed];
}

/** Whether a mix is ever neither off nor full, where whole turns of an angle would cancel out. */
export function isEverPartial(values: readonly number[]): boolean {
	return values.some((value) => !Number.isInteger(value) || value !== values[0]);
}

/** The JavaScript runtime 4.0 overlooks this mix when it asks whether a transform constraint has anything to do. */
export function everMixesOnlyScaleY(rig: Rig, constraint: Constraint): boolean {
	const inSetup = (mix: string): number => numberIn(constraint.node, mix, TRANSFORM_CONSTRAINT, rig.version);
	const isAloneIn = ({ kind, keys }: Timeline, key: Key): boolean => {
		// From JSON, that runtime also holds the first key's shear mix.
		const mayPlay = (mix: string): Key[] => (mix === "mixShearY" ? [key, ...keys.slice(0, 1)] : [key]);
		const isOff = (mix: string): boolean =>
			mayPlay(mix).some(({ node }) => numberIn(node, mix, kind.key, rig.version) === 0);
		return valuesInKey(rig, kind, key, "mixScaleY").some(Boolean) && OTHER_MIXES.every(isOff);
	};
	return (
		(inSetup("mixScaleY") !== 0 && OTHER_MIXES.every((mix) => inSetup(mix) === 0)) ||
		keyedBy(rig, constraint).some((timeline) => timeline.keys.some((key) => isAloneIn(timeline, key)))
	);
}

const OTHER_MIXES = ["mixRotate", "mixX", "mixY", "mixScaleX", "mixShearY"];

export function flagIsSet({ node }: Constraint, flag: "local" | "relative"): boolean {
	return node.member(flag)?.boolean === true;
}

/** The key's own, and those at the handles of its curve. None when its timeline does not key that mix. */
function valuesInKey({ version }: Rig, kind: Timeline["kind"], { node, curve }: Key, mix: string): number[] {
	const channel = kind.channels.findIndex(({ field }) => field === mix);
	if (channel < 0) return [];
	const handles = curve?.isNumberArray ? curve.numbers().filter((_, at) => at >> 2 === channel && at % 2 === 1) : [];
	return [numberIn(node, mix, kind.key, version), ...handles];
}
