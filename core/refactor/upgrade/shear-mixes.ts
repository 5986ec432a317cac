import { quote } from "../../base/wording";
import { numberIn } from "../../format/fields";
import { replaceValue } from "../../json/edits";
import type { JsonNode } from "../../json/json-node";
import type { TextEdit } from "../../protocol/problem";
import { type FormatVersion, TRAITS } from "../../protocol/version";
import type { Rig } from "../../rig/rig";
import type { Timeline } from "../../rig/timelines";
import { setNumber, setNumbers } from "../set-numbers";
import { transformTimelines } from "../timelines-under";
import type { Route } from "./step";
import { flagIsSet } from "./transform-mixes";

/** Writes the first key's shear mix into every key, if that is what the rig played. */
export function holdFirstShear(rig: Rig, { from }: Route): TextEdit[] {
	return (playedFirstShear(rig, from) ? changingShears(rig) : []).flatMap(({ timeline, mixes: [first = 1] }) =>
		timeline.keys.flatMap(({ node, curve }) => [
			...setNumber(node, "mixShearY", first, 1),
			...changeHandles(curve, () => first),
		]),
	);
}

export function shearCaveats(rig: Rig, { from, to }: Route): string[] {
	const wasHeld = playedFirstShear(rig, from);
	if (wasHeld === playedFirstShear(rig, to)) return [];
	const outcome = wasHeld ? " That is now in every key, and its curves are flat." : " A binary plays every key.";
	return changingShears(rig).map((shear) => `${describeHeld(shear)}${outcome}`);
}

/** The timelines that play one way from a rig's JSON, and another from its binary. */
export function shearsThatDependOnForm(rig: Rig): { pointer: string; message: string }[] {
	return (TRAITS.holdsFirstShearMix[rig.version] ? changingShears(rig) : []).map((shear) => ({
		pointer: shear.timeline.node.pointer,
		message: `${describeHeld(shear)} From a binary they play every key, so the two pose differently there.`,
	}));
}

/** Only the readers of JSON have the fault. */
export function playedFirstShear({ origin }: Rig, version: FormatVersion): boolean {
	return TRAITS.holdsFirstShearMix[version] && !origin.isBinary;
}

function describeHeld({ timeline: { node, target }, mixes }: ChangingShear): string {
	const keyed = `Animation ${quote(node.parent?.parent?.name ?? "")} keys the shear mix of ${quote(target[0] ?? "")} as ${mixes.join(", ")}`;
	return `${keyed}, but the JavaScript runtimes 4.0 to 4.2 hold the first value when they read JSON.`;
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

interface ChangingShear {
	readonly timeline: Timeline;
	readonly mixes: readonly number[];
}

function changingShears(rig: Rig): ChangingShear[] {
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
