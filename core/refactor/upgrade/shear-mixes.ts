import { quote } from "../../base/wording";
import { numberIn } from "../../format/fields";
import { replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import type { Timeline } from "../../rig/timelines";
import { setNumber, setNumbers } from "../set-numbers";
import type { Route } from "./step";
import { flagIsSet, transformTimelines } from "./transform-mixes";

/** Writes the first key's shear mix into every key, if that is what the rig played. */
export function holdFirstShear(rig: Rig, { from }: Route): TextEdit[] {
	return (TRAITS.holdsFirstShearMix[from] ? changingShears(rig) : []).flatMap(({ timeline, mixes: [first = 1] }) =>
		timeline.keys.flatMap(({ node, curve }) => [
			...setNumber(node, "mixShearY", first, 1),
			...changeHandles(curve, () => first),
		]),
	);
}

export function shearCaveats(rig: Rig, { from, to }: Route): string[] {
	if (TRAITS.holdsFirstShearMix[from] === TRAITS.holdsFirstShearMix[to]) return [];
	return changingShears(rig).map(({ timeline: { node, target }, mixes }) => {
		const keyed = `Animation ${quote(node.parent?.parent?.name ?? "")} keys the shear mix of ${quote(target[0] ?? "")} as ${mixes.join(", ")}`;
		const outcome = TRAITS.holdsFirstShearMix[from] ? " That is now in every key, and its curves are flat." : "";
		return `${keyed}, but the JavaScript runtimes 4.0 to 4.2 hold the first value.${outcome}`;
	});
}

/** In world space, TransformConstraint up to 4.2 skips the shear unless its mix is above 0. 4.3 applies any mix. */
export function silenceNegativeShear(rig: Rig): TextEdit[] {
	const inWorld = rig.constraintsByKind.transform.all.filter((constraint) => !flagIsSet(constraint, "local"));
	const names = new Set(inWorld.map(({ name }) => name));
	const keys = transformTimelines(rig).flatMap(({ target: [name = ""], keys }) => (names.has(name) ? keys : []));
	const inValues = [...inWorld, ...keys].flatMap(({ node }) => {
		const mix = node.member("mixShearY");
		return mix && (mix.number ?? 0) < 0 ? [replaceValue(mix, "0")] : [];
	});
	return [...inValues, ...keys.flatMap(({ curve }) => changeHandles(curve, (mix) => Math.max(mix, 0)))];
}

function changingShears(rig: Rig): { timeline: Timeline; mixes: number[] }[] {
	return transformTimelines(rig)
		.map((timeline) => ({
			timeline,
			mixes: timeline.keys.map(({ node }) => numberIn(node, "mixShearY", timeline.kind.key, rig.version)),
		}))
		.filter(({ mixes }) => new Set(mixes).size > 1);
}

function changeHandles(curve: JsonNode | undefined, change: (mix: number) => number): TextEdit[] {
	if (!curve?.isNumberArray) return [];
	return setNumbers(
		curve,
		curve.numbers().map((it, at) => (SHEAR_HANDLES.includes(at) ? change(it) : it)),
	);
}

/** Where y1 and y2 of the sixth channel are in a curve. */
const SHEAR_HANDLES = [21, 23];
