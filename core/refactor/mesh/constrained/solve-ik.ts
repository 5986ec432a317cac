import { angleOf, clamped, shortWay } from "../../../base/numbers";
import type { Vector } from "../../../protocol/picture-intents";
import { type LocalPose, worldTransformOf } from "../../../rig/bone-transform";
import { inheritsNormally } from "../../../rig/inherit";
import type { Bone } from "../../../rig/rig";
import { alongAxes } from "../../picture/axes";
import { UNSEEN } from "../plane";
import type { Posing, Solved } from "./posing";

/** It leaves alone a chain that is mirrored, sheared or unevenly scaled. */
export function solveIk(posing: Posing, target: Bone): Solved {
	const { bones, local, world, constraint } = posing;
	const [upper, lower] = bones;
	if (!upper?.parent || bones.length > 2) return undefined;
	const pose = local(upper);
	const { a, b, c, d } = world(upper.parent);
	if (/^norotation/i.test(pose.inherit) && Math.hypot(a - d, b + c) > EVEN) return undefined;
	// The axes in which the bone's rotation is measured.
	const upright = { ...pose, rotation: 0, scaleX: 1, scaleY: 1, shearX: 0, shearY: 0 };
	const frame = worldTransformOf(
		/^noscale/i.test(pose.inherit) ? { ...upright, inherit: "normal" } : upright,
		world(upper.parent),
	);
	const goal = alongAxes(frame, { x: world(target).x - frame.x, y: world(target).y - frame.y });
	// Where the target lies on the bone, only rounding decides the direction.
	if (!goal || Math.hypot(goal.x, goal.y) < UNSEEN) return undefined;
	const mix = constraint.node.member("mix")?.number ?? 1;
	return lower ? bend(posing, upper, lower, goal, mix) : aim(posing, upper, goal, mix);
}

/** Axes that differ by less are square, equally long and not mirrored. */
const EVEN = 0.0001;

function aim(posing: Posing, bone: Bone, goal: Vector, mix: number): Solved {
	const pose = posing.local(bone);
	const aimed = turned(pose, angleOf(goal.x, goal.y) - pose.shearX + (pose.scaleX < 0 ? 180 : 0), mix);
	const [reach, gap] = [lengthOf(bone) * pose.scaleX, Math.hypot(goal.x, goal.y)];
	// The runtimes measure such a bone's reach in another space.
	if (/^noscale/i.test(pose.inherit) && (isOn(posing, "compress") || isOn(posing, "stretch"))) return undefined;
	const resized =
		reach > 0 && isOn(posing, gap < reach ? "compress" : "stretch") ? scaled(posing, aimed, gap / reach, mix) : aimed;
	return resized && new Map([[bone, resized]]);
}

function bend(posing: Posing, upper: Bone, lower: Bone, goal: Vector, mix: number): Solved {
	const { node } = posing.constraint;
	const stretches = isOn(posing, "stretch");
	const thigh = posing.local(upper);
	const shin = { ...posing.local(lower), ...(stretches && { y: 0 }) };
	const scale = thigh.scaleX;
	const isPlain = scale > 0 && thigh.scaleY === scale && shin.scaleX > 0 && thigh.shearX === 0 && thigh.shearY === 0;
	const [first, second] = [Math.hypot(shin.x, shin.y) * scale, lengthOf(lower) * shin.scaleX * scale];
	if (!isPlain || !(first > 0 && second > 0) || lower.parent !== upper || ![upper, lower].every(inheritsNormally))
		return undefined;

	const softness = ((node.member("softness")?.number ?? 0) * scale * (shin.scaleX + 1)) / 2;
	const gap = eased(Math.hypot(goal.x, goal.y), first + second, softness);
	// A softness far above the reach pulls the goal past the hip, and the chain turns its back on it.
	if (gap <= 0) return undefined;
	const side = node.member("bendPositive")?.boolean === false ? -1 : 1;
	// The law of cosines, in the triangle of the two bones and the way to the goal.
	const knee = side * Math.acos(clamped((gap ** 2 - first ** 2 - second ** 2) / (2 * first * second), -1, 1));
	const lean = angleOf(first + second * Math.cos(knee), second * Math.sin(knee));
	const offAxis = angleOf(shin.x, shin.y);
	const hip = turned(thigh, angleOf(goal.x, goal.y) - lean - offAxis, mix);
	const reaching = stretches && gap > first + second ? scaled(posing, hip, gap / (first + second), mix) : hip;
	const bent = turned(shin, (knee * 180) / Math.PI + offAxis - shin.shearX, mix);
	return (
		reaching &&
		new Map([
			[upper, reaching],
			[lower, bent],
		])
	);
}

/** Within `softness` of full reach, on either side, the distance levels off along a parabola. */
function eased(gap: number, reach: number, softness: number): number {
	if (softness === 0 || gap <= reach - softness) return gap;
	return reach - Math.max(0, reach + softness - gap) ** 2 / (4 * softness);
}

function turned(pose: LocalPose, rotation: number, mix: number): LocalPose {
	return { ...pose, rotation: pose.rotation + shortWay(rotation - pose.rotation) * mix };
}

function scaled(posing: Posing, pose: LocalPose, ratio: number, mix: number): LocalPose | undefined {
	const factor = 1 + (ratio - 1) * mix;
	const mode = posing.constraint.node.member("scaleY")?.string?.toLowerCase();
	if (mode === "volume") return undefined;
	const isUniform = mode === "uniform" || isOn(posing, "uniform");
	return { ...pose, scaleX: pose.scaleX * factor, scaleY: pose.scaleY * (isUniform ? factor : 1) };
}

function isOn({ constraint }: Posing, flag: string): boolean {
	return constraint.node.member(flag)?.boolean === true;
}

function lengthOf({ node }: Bone): number {
	return node.member("length")?.number ?? 0;
}
