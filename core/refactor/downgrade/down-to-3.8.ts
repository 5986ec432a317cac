import { rounded } from "../../base/numbers";
import { quote } from "../../base/wording";
import { BONE_TIMELINES, SLOT_TIMELINES } from "../../format/table/timelines";
import { insertMember } from "../../json/edits";
import type { TextEdit } from "../../protocol/problem";
import type { Rig } from "../../rig/rig";
import { timelinesOf } from "../../rig/timelines";
import { patchMembers } from "../patch-json";
import { keyedBy } from "../timelines-under";
import { isEver } from "../upgrade/constrained-bones";
import { steppingBones } from "../upgrade/path-spacing";
import { holdFirstShear } from "../upgrade/shear-mixes";
import { caveatsOf38 } from "./caveats";
import { putOffUndoneConstraints } from "./constraint-turns";
import { mergeTimelines } from "./merge-timelines";
import { putInAnimations, removalOf } from "./put-all";
import { toSingleCurves } from "./single-curves";
import { type Loss, lossOf, type StepDown } from "./step-down";
import { straightenStretchedChains } from "./stretched-chains";

export const DOWN_TO_3_8: StepDown = {
	caveats: caveatsOf38,
	passes: [
		(rig, losses) => [...dropUnplayedTimelines(rig, losses), ...putOffUndoneConstraints(rig, losses)],
		straightenStretchedChains,
		(rig, losses, route) => [
			...holdFirstShear(rig, route),
			...spaceByPercent(rig, losses),
			...mergeTimelines(rig, losses),
			...giveSkinsAttachments(rig),
		],
		toSingleCurves,
	],
};

/** 4.0 passes over a timeline that has no keys or an unknown name. 3.8 throws. */
function dropUnplayedTimelines(rig: Rig, losses: Loss[]): TextEdit[] {
	const unplayed = rig.animations.all.flatMap((animation) => {
		const unknown = Object.entries({ bones: BONE_TIMELINES, slots: SLOT_TIMELINES }).flatMap(([group, { fields }]) =>
			(animation.node.member(group)?.members() ?? [])
				.flatMap((owner) => owner.members())
				.filter(({ name }) => !fields[rig.version].has(name)),
		);
		for (const { pointer } of unknown) {
			losses.push({ message: `${quote(pointer)} is removed: 4.0 ignores it, but 3.8 would throw.` });
		}
		return [
			...unknown.map((node) => ({ node })),
			...timelinesOf(rig, animation).filter(({ keys }) => keys.length === 0),
		];
	});
	return putInAnimations(rig, unplayed.map(removalOf));
}

/** "proportional" shares a part of the path out by the bones' lengths. "percent" gives each step the same. */
function spaceByPercent(rig: Rig, losses: Loss[]): TextEdit[] {
	return rig.constraintsByKind.path.all.flatMap((constraint) => {
		const { node } = constraint;
		if (node.member("spacingMode")?.string?.toLowerCase() !== "proportional") return [];
		const stepping = steppingBones(rig, constraint);
		const lengths = new Set(stepping.map((bone) => bone.node.numberOr("length", 0)));
		const differ = lengths.size > 1 || (stepping.length > 1 && stepping.some((bone) => isEver("scale", rig, bone)));
		if (differ || lengths.has(0)) losses.push(lossOf(constraint, "now spaces its bones evenly, not by their lengths"));
		const share = (spacing: number): number => rounded(spacing / Math.max(stepping.length, 1), 8);
		const keys = keyedBy(rig, constraint).flatMap(({ kind, keys }) => (kind.name === "spacing" ? keys : []));
		return [
			...patchMembers(node, { spacingMode: "percent", spacing: share(node.numberOr("spacing", 0)) }),
			...keys.flatMap(({ node: key, curve }) =>
				patchMembers(key, {
					value: share(key.numberOr("value", 0)),
					...(curve?.isNumberArray && { curve: curve.numbers().map((it, at) => (at % 2 === 1 ? share(it) : it)) }),
				}),
			),
		];
	});
}

/** spine-cpp 3.8 crashes on a skin without the member. */
function giveSkinsAttachments({ skins }: Rig): TextEdit[] {
	return skins.all.flatMap(({ node }) => (node.member("attachments") ? [] : [insertMember(node, "attachments", "{}")]));
}
