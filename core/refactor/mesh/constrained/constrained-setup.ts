import { memoised } from "../../../base/memoised";
import { numberIn } from "../../../format/fields";
import { CONSTRAINT } from "../../../format/table/constraints";
import { attachmentAt, DEFAULT_SKIN } from "../../../rig/attachments";
import { type LocalPose, setupPoseOf } from "../../../rig/bone-transform";
import { constraintTurns } from "../../../rig/constraint-turns";
import { inheritsNormally } from "../../../rig/inherit";
import type { Bone, Constraint, Rig, Skin } from "../../../rig/rig";
import { type Pose, poseFrom } from "../../../rig/setup-pose";
import { bonesActivatedBy } from "../../../rig/skin-bones";
import { lineOf } from "../../bones/hierarchy";
import { shapeOf } from "../../carry/shape";
import { bonesPosedTooSoon } from "../../upgrade/constrained-bones";
import type { Posing, Solved } from "./posing";
import { solveIk } from "./solve-ik";
import { solvePath } from "./solve-path";
import { solveTransform } from "./solve-transform";

/** The setup pose as a runtime shows it, which is the pose that weights must agree with. */
export interface ConstrainedSetup {
	readonly pose: Pose;
	/** What makes it unknown where these bones lie towards each other, if anything does. */
	readonly unsolvedAmong: (bones: readonly Bone[]) => Unsolved | undefined;
}

/** A bone that a constraint moves in a way that is not worked out here. */
interface Unsolved {
	readonly bone: Bone;
	readonly constraint: Constraint;
}

/** With a skin on. It solves the usual IK, transform and path constraints. Physics is at rest in the setup pose. */
export function constrainedSetup(rig: Rig, skin: Skin | undefined): ConstrainedSetup {
	return skin && changesBones(skin) ? solve(rig, skin) : solveBare(rig);
}

/** False for a skin that is sure to leave every bone where it is with no skin on. */
export function changesBones({ node, attachmentList }: Skin): boolean {
	const hasLists = node.members().some(({ name }) => name !== "name" && name !== "attachments");
	return hasLists || attachmentList.some(({ kind }) => kind === "path");
}

const solveBare = memoised((rig: Rig) => solve(rig, undefined));

function solve(rig: Rig, skin: Skin | undefined): ConstrainedSetup {
	const moved = new Map<Bone, LocalPose>();
	const movedInWorld = new Map<Bone, Constraint>();
	const posedTooSoon = new Set<Bone>();
	const unsolved = new Map<Bone, Unsolved>();
	const local = (bone: Bone): LocalPose => moved.get(bone) ?? setupPoseOf(bone);
	const unsolvedAt = (bone: Bone): Unsolved | undefined => lineOf(bone).flatMap((it) => unsolved.get(it) ?? [])[0];
	const isPlain = (bone: Bone): boolean =>
		inheritsNormally(bone) &&
		!posedTooSoon.has(bone) &&
		lineOf(bone)
			.map(local)
			.every(({ scaleX, scaleY, shearY }) => scaleX * scaleY > 0 && Math.abs(shearY) < SQUARE);

	for (const { constraint, bones, inWorld } of constraintTurns(rig)) {
		const acts = constraint.kind !== "physics" && runs(rig, constraint, skin);
		const { reads, solved } = acts ? apply({ rig, constraint, bones, local, world: poseFrom(local) }, skin) : IDLE;
		const isIdle = solved?.size === 0;
		// The versions differ in what is left of a move in the world, once that bone or one above it is updated again.
		for (const [bone, earlier] of movedInWorld) {
			const isBelow = lineOf(bone).some((above) => above !== bone && bones.includes(above));
			const isLost = isBelow ? !isIdle || !isPlain(bone) : !inWorld && bones.includes(bone) && !isPlain(bone);
			if (isLost) unsolved.set(bone, { bone, constraint: earlier });
		}
		// Even an idle constraint takes such a bone out of the order in which its line is updated.
		for (const bone of bonesPosedTooSoon(rig, constraint)) {
			posedTooSoon.add(bone);
			movedInWorld.set(bone, constraint);
		}
		if (isIdle) continue;
		const cause = [...reads, ...bones].map(unsolvedAt).find((it) => it !== undefined)?.constraint;
		for (const bone of bones) {
			const pose = cause ? undefined : solved?.get(bone);
			if (pose && !Object.values(pose).some(Number.isNaN)) moved.set(bone, pose);
			else unsolved.set(bone, { bone, constraint: cause ?? constraint });
			if (inWorld) movedInWorld.set(bone, constraint);
		}
	}
	return {
		pose: poseFrom(local),
		unsolvedAmong(bones): Unsolved | undefined {
			const causes = bones.map(unsolvedAt);
			const first = causes.find((cause) => cause !== undefined);
			if (!first || new Set(bones).size === 1) return undefined;
			// Bones that all ride on one such bone keep their places towards each other, wherever it goes.
			const rides = (bone: Bone): boolean =>
				lineOf(bone).slice(0, lineOf(bone).indexOf(first.bone)).every(inheritsNormally);
			return causes.every((cause) => cause === first) && bones.every(rides) ? undefined : first;
		},
	};
}

/** In degrees. */
const SQUARE = 0.001;

function runs(rig: Rig, { kind, name, node, skinOnly }: Constraint, skin: Skin | undefined): boolean {
	const listed = skin?.node.member(kind)?.items() ?? [];
	const type = CONSTRAINT.variants.get(kind);
	if (!type || (skinOnly && !listed.some((item) => item.string === name))) return false;
	const mixes = [...type.fields[rig.version].keys()].filter((field) => /^mix|Mix$/.test(field));
	return mixes.some((mix) => numberIn(node, mix, type, rig.version) !== 0);
}

/** What a constraint does, and the other bones that this depends on. */
function apply(posing: Posing, skin: Skin | undefined): { reads: readonly Bone[]; solved: Solved } {
	const {
		rig,
		bones,
		world,
		constraint: { kind, node },
	} = posing;
	// A bone that is listed twice is moved twice.
	if (kind === "slider" || new Set(bones).size < bones.length) return { reads: [], solved: undefined };
	const name = (node.member("target") ?? node.member("source") ?? node.member("slot"))?.string;
	const slot = kind === "path" ? rig.slots.get(name) : undefined;
	const target = kind === "path" ? slot?.bone : rig.bones.get(name);
	const isOff = (bone: Bone): boolean => bone.skinOnly && !(skin && bonesActivatedBy(skin, rig).has(bone));
	if (!target || isOff(target)) return IDLE;
	if (!slot) return { reads: [target], solved: (kind === "ik" ? solveIk : solveTransform)(posing, target) };

	const key = slot.node.member("attachment")?.string ?? "";
	const path =
		skin?.attachments.get(slot.name)?.get(key) ?? attachmentAt(rig, { skin: DEFAULT_SKIN, slot: slot.name, key });
	if (path?.kind !== "path") return IDLE;
	const shape = shapeOf(rig, path, undefined, world);
	const reads = shape?.vertices.flatMap(({ pulls }) => pulls.flatMap(({ bone }) => rig.bones.get(bone) ?? [])) ?? [];
	// A bone that is off has no pose, and yet bends the path or takes its turn on it.
	const solved = shape && ![...reads, ...bones].some(isOff) ? solvePath(posing, target, shape) : undefined;
	return { reads: [...new Set([target, ...reads])], solved };
}

const IDLE = { reads: [], solved: new Map<Bone, LocalPose>() };
