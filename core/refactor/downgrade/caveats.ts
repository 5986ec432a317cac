import { capitalised, quote } from "../../base/wording";
import { SKELETON } from "../../format/table/skeleton";
import { allAttachments, attachmentsInSlot, describeAttachment } from "../../rig/attachments";
import type { Constraint, Rig } from "../../rig/rig";
import { keyedBy } from "../timelines-under";
import { bonesOf, bonesPosedTooSoon } from "../upgrade/constrained-bones";
import { hasMode, spacesAfterPoint } from "../upgrade/path-spacing";
import { reposedBoneCaveats } from "../upgrade/reposed-bones";
import { isEverScaled } from "../upgrade/scaled-bones";
import { playedFirstShear } from "../upgrade/shear-mixes";
import { shearedFirstBone } from "../upgrade/sheared-chains";
import type { Route } from "../upgrade/step";
import { everMixesOnlyScaleY, flagIsSet, isEverPartial, mixValues } from "../upgrade/transform-mixes";
import { allNames, type Loss, lossesOf, lossOf } from "./step-down";

// What each older runtime solves differently, whatever the file says.

export function caveatsOf42(rig: Rig, { to }: Route): Loss[] {
	const { transform, path, physics } = rig.constraintsByKind;
	const swaying = SKELETON.fields[to].has("physics") ? allNames(physics.names()) : "";
	return [
		...(swaying ? [{ message: `4.2 simulates physics differently, so these sway in another way: ${swaying}.` }] : []),
		...transform.all.flatMap((constraint) => lossesOf(constraint, transformCaveats(rig, constraint, to))),
		...path.all.flatMap((constraint) =>
			lossesOf(constraint, [[stepsBackwards(rig, constraint), "now steps backwards, where its steps stopped at 0"]]),
		),
		...clipsThatEndOnClips(rig),
	];
}

/** These ask in what order constraints act and in what space, which is told from the rig as 4.2 spells it. */
export function laterCaveatsOf42(rig: Rig): Loss[] {
	const unsheared = rig.constraintsByKind.ik.all.filter((it) => shearedFirstBone(rig, it));
	return [...unsheared.map((it) => lossOf(it, "now takes the shear off its first bone")), ...reposedBones(rig)];
}

export function caveatsOf41(rig: Rig): Loss[] {
	const turnsPartly = (it: Constraint): boolean =>
		["mixRotate", "mixShearY"].some((mix) => isEverPartial(mixValues(rig, it, mix)));
	return [
		...rig.constraintsByKind.transform.all.flatMap((it) =>
			lossesOf(it, [
				[
					flagIsSet(it, "local") && !flagIsSet(it, "relative") && turnsPartly(it),
					"now turns the short way, which shows when its bones' local angles are over 180° from its target's",
				],
			]),
		),
		...reposedBones(rig),
	];
}

export function caveatsOf40(rig: Rig, { to }: Route): Loss[] {
	// 3.8 has one mix for both scales, and a caveat of its own for that.
	return (to === "4.0" ? rig.constraintsByKind.transform.all : []).flatMap((it) =>
		lossesOf(it, [[everMixesOnlyScaleY(rig, it), 'now does nothing while "mixScaleY" is its only mix']]),
	);
}

export function caveatsOf38(rig: Rig, { from }: Route): Loss[] {
	const { transform, path } = rig.constraintsByKind;
	return [...transform.all, ...path.all].flatMap((constraint) => {
		const values = (mix: string): number[] => mixValues(rig, constraint, mix);
		const differ = (x: string, y: string): boolean => values(x).join() !== values(y).join();
		const isNegative = (mix: string): boolean => values(mix).some((value) => value < 0);
		const oneMove = [differ("mixX", "mixY"), 'now has one mix for x and y: that of "mixX"'] as const;
		if (constraint.kind === "path") {
			const isSkipped = isNegative("mixX") && values("mixRotate").some((value) => value <= 0);
			return lossesOf(constraint, [
				oneMove,
				[isSkipped, "now does nothing while no mix is above 0"],
				...pathCaveats(rig, constraint),
			]);
		}
		const isLocal = flagIsSet(constraint, "local");
		const copiesShear = isLocal && !flagIsSet(constraint, "relative") && values("mixShearY").some(Boolean);
		return lossesOf(constraint, [
			oneMove,
			[differ("mixScaleX", "mixScaleY"), 'now has one mix for both scales: that of "mixScaleX"'],
			[!isLocal && isNegative("mixScaleX"), "now ignores its scale mix while that is below 0"],
			[copiesShear, "no longer copies a local shear"],
			[
				playedFirstShear(rig, from) && changesShearMix(rig, constraint),
				"now has the first key's shear mix in every key, since the JavaScript runtimes 4.0 to 4.2 hold that one",
			],
		]);
	});
}

function pathCaveats(rig: Rig, constraint: Constraint): [boolean, string][] {
	const { node } = constraint;
	const paths = [...attachmentsInSlot(rig, node.member("target")?.string ?? "").values()].flat();
	const isRemeasured = paths.some((it) => it.kind === "path" && it.node.member("constantSpeed")?.boolean !== false);
	return [
		[
			hasMode(constraint, "positionMode", "fixed") && isRemeasured,
			'now scales its "fixed" position as the path stretches',
		],
		[spacesAfterPoint(rig, constraint), "now leaves no space after a bone that has no length"],
	];
}

function transformCaveats(rig: Rig, constraint: Constraint, to: Route["to"]): [boolean, string][] {
	const { node } = constraint;
	const driven = node.member("properties")?.members() ?? [];
	const valuesOf = (property: string, mix: string): number[] =>
		driven.some((it) => it.name === property && it.member("to")?.member(property))
			? mixValues(rig, constraint, mix)
			: [];
	const [isLocal, isAdditive] = [node.member("localTarget")?.boolean, node.member("additive")?.boolean];
	const shears = valuesOf("shearY", "mixShearY");
	const shearsInWorld = !isLocal && shears.some(Boolean);
	const copiesScale =
		isLocal && !isAdditive && [...valuesOf("scaleX", "mixScaleX"), ...valuesOf("scaleY", "mixScaleY")].some(Boolean);
	const [early] = isLocal ? bonesPosedTooSoon(rig, constraint) : [];
	return [
		[early !== undefined, `now poses bone ${quote(early?.name ?? "")} before the bones above it have moved`],
		[
			copiesScale === true && bonesOf(rig, constraint).some((bone) => isEverScaled(rig, bone)),
			"now divides the local scale that it copies by the bone's own",
		],
		[shearsInWorld && shears.some((mix) => mix < 0), "now ignores its shear mix while that is below 0"],
		[shearsInWorld && node.numberOr("shearY", 0) !== 0, 'now mirrors its "shearY" while its source is mirrored'],
		[
			shearsInWorld && isAdditive === true && isEverPartial(shears),
			"now adds another shear while its source points between 90° and 180°",
		],
		[
			shears.some(Boolean) && playedFirstShear(rig, to) && changesShearMix(rig, constraint),
			"keeps its shear mix keys, but the JavaScript runtimes 4.0 to 4.2 hold the first of each timeline",
		],
	];
}

function changesShearMix(rig: Rig, constraint: Constraint): boolean {
	return keyedBy(rig, constraint).some(
		({ keys }) => new Set(keys.map(({ node }) => node.numberOr("mixShearY", 1))).size > 1,
	);
}

function stepsBackwards(rig: Rig, constraint: Constraint): boolean {
	if (!hasMode(constraint, "spacingMode", "length")) return false;
	const least = keyedBy(rig, constraint)
		.flatMap(({ kind, keys }) => (kind.name === "spacing" ? keys : []))
		.reduce((low, { node }) => Math.min(low, node.numberOr("value", 0)), constraint.node.numberOr("spacing", 0));
	const lengths = bonesOf(rig, constraint).map(({ node }) => node.numberOr("length", 0));
	return lengths.some((length) => length > 0 && length + least < 0);
}

function clipsThatEndOnClips(rig: Rig): Loss[] {
	return allAttachments(rig).flatMap((clip) => {
		const end = clip.kind === "clipping" ? clip.node.member("end")?.string : undefined;
		if (end === undefined || end === clip.slot) return [];
		if (![...attachmentsInSlot(rig, end).values()].flat().some(({ kind }) => kind === "clipping")) return [];
		return { message: `${capitalised(describeAttachment(clip))} no longer ends while slot ${quote(end)} clips too.` };
	});
}

/** It needs each constraint's `order`. */
function reposedBones(rig: Rig): Loss[] {
	return reposedBoneCaveats(rig).map((message) => ({ message }));
}
