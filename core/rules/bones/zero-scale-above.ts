import { quote } from "../../base/wording";
import { TRAITS } from "../../protocol/version";
import { constraintTurns, mayRotate, type Turn } from "../../rig/constraint-turns";
import { inheritOf } from "../../rig/inherit";
import type { Bone, Rig } from "../../rig/rig";
import type { Report, Rule } from "../rule";
import { flatBones } from "./flat-bones";

export const zeroScaleAbove: Rule = {
	code: "zero-scale-above",
	severity: "error",
	effect: "breaks",
	what: "The setup pose scales a bone to 0 above one that must undo that scale. That is a bone which one constraint moves in world space and a later one moves again; in 4.0, a bone that IK moves; and in 4.3, a bone that does not inherit scale. It is a hint when rounding, a mix or a skin decides.",
	why: "The runtime divides by the scale, and the bones below are NaN. A scale that is keyed to 0 can do the same for as long as it lasts, and so can a flat bone in an IK pair or under clipping. That depends on the pose, so it is left to [plays-nan](#plays-nan).",
	example: {
		version: "4.3",
		at: "/bones/5",
		bad: '{ "name": "flat", "parent": "root", "scaleX": 0 }, { "name": "pin", "parent": "flat", "inherit": "noScale" }',
		good: '{ "name": "flat", "parent": "root", "scaleX": 0.001 }, { "name": "pin", "parent": "flat", "inherit": "noScale" }',
	},
	check: {
		// Not `setup`, since an animation says which bones a slider moves.
		file(_, { rig, report }): void {
			if (flatBones(rig.bones, rig).size === 0) return;
			const turns = constraintTurns(rig);
			const divisions = [
				...(TRAITS.secondMoveDividesByScale[rig.version] ? movedTwice(turns, rig) : []),
				...(TRAITS.ikDividesByScale[rig.version] ? movedByIk(turns) : []),
				...(TRAITS.noScaleDividesByScale[rig.version] ? notInheritingScale(turns, rig) : []),
			];
			for (const division of divisions) {
				const fault = faultOf(division, rig);
				if (fault) report(fault);
			}
		},
	},
};

/** A bone for which the runtime divides by its parent's scale. */
interface Division {
	readonly bone: Bone;
	readonly why: string;
	readonly isSure: boolean;
}

function faultOf({ bone, why, isSure }: Division, rig: Rig): Report | undefined {
	const flatness = bone.parent && flatBones(rig.bones, rig).get(bone.parent);
	if (!flatness) return undefined;
	const isNaNAlways = isSure && flatness.isExact;
	return {
		at: flatness.cause,
		...(!isNaNAlways && { severity: "hint", effect: "misplays" }),
		message: `Bone ${quote(bone.name)} ${why}, and a bone above it is scaled to 0; ${rig.version} ${isNaNAlways ? "divides by that, and gets NaN" : "may divide by that, and get NaN"}.`,
		related: { at: bone.node, message: "The bone that becomes NaN." },
	};
}

/**
 * After a move in world space, the runtime works out the bone's local transform through the inverse of its parent's.
 * That is used only when a later constraint changes it, or moves a bone above.
 */
function* movedTwice(turns: readonly Turn[], rig: Rig): Generator<Division> {
	const flat = flatBones(rig.bones, rig);
	const movedLater = new Map<Bone, Turn>();
	const changedLater = new Map<Bone, Turn>();
	for (const turn of turns.toReversed()) {
		for (const bone of turn.inWorld ? turn.bones.filter(({ parent }) => parent && flat.has(parent)) : []) {
			let later = changedLater.get(bone);
			for (let above = bone.parent; above && !later; above = above.parent) later = movedLater.get(above);
			if (!later) continue;
			const [first, second] = [turn.constraint, later.constraint];
			const why = `is moved by ${quote(first.name)} and again by ${quote(second.name)}`;
			yield { bone, why, isSure: turn.acts && later.acts && !(first.skinOnly && second.skinOnly) };
		}
		for (const bone of turn.bones) {
			movedLater.set(bone, turn);
			if (!turn.inWorld) changedLater.set(bone, turn);
		}
	}
}

function movedByIk(turns: readonly Turn[]): Division[] {
	const ik = turns.filter(({ constraint }) => constraint.kind === "ik");
	// The solver for two bones may give the second a new rotation, and so repair it.
	const seconds = new Set(ik.map(({ bones }) => bones[1]));
	return ik.flatMap(({ bones: [bone], acts }) =>
		bone ? [{ bone, why: "is moved by IK", isSure: acts && !seconds.has(bone) }] : [],
	);
}

/** The runtime divides by the length of such a bone's x axis, which a parent that is flat across it leaves alone. */
function notInheritingScale(turns: readonly Turn[], rig: Rig): Division[] {
	const rotated = new Set(
		turns.flatMap(({ constraint, bones }) => bones.filter((bone) => mayRotate(constraint, bone, rig))),
	);
	return rig.bones.all.flatMap((bone) => {
		const { node, parent } = bone;
		const flatness = parent && flatBones(rig.bones, rig).get(parent);
		if (!flatness || !/^noScale/i.test(inheritOf(bone))) return [];
		const liesAlongLostAxis = flatness.cause.name === "scaleX" && !node.member("rotation")?.number;
		const isSure = flatness.isPoint || !rotated.has(bone);
		return flatness.isPoint || liesAlongLostAxis ? [{ bone, why: "does not inherit scale", isSure }] : [];
	});
}
