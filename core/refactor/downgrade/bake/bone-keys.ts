import { rounded } from "../../../base/numbers";
import type { JsonNode } from "../../../json/json-node";
import type { TextEdit } from "../../../protocol/problem";
import type { Point } from "../../../protocol/samples";
import type { Axes, WorldTransform } from "../../../protocol/world-transform";
import { determinant, type LocalPose, setupPoseOf, worldTransformOf } from "../../../rig/bone-transform";
import type { Bone, Rig } from "../../../rig/rig";
import { patchMembers } from "../../patch-json";
import { timelineKind } from "../merge-timelines";
import type { Put } from "../put-all";
import { sampledKeys } from "./sampled-keys";

/** A baked bone's new setup pose, which takes in what constraints did to the old one. */
export interface RestPose {
	readonly bone: Bone;
	readonly pose: LocalPose;
}

export function restPoseOf(bone: Bone, reading: readonly number[]): RestPose {
	const written = { ...setupPoseOf(bone), ...(!bone.parent && { inherit: "normal" }) };
	const sampled = localPoseOf(reading, written);
	const changed = FIELDS.filter((field) => Math.abs(sampled[field] - written[field]) > UNCHANGED);
	return { bone, pose: { ...written, ...Object.fromEntries(changed.map((it) => [it, rounded(sampled[it], 5)])) } };
}

export function boneSetup({ bone, pose }: RestPose): TextEdit[] {
	const written = setupPoseOf(bone);
	const changed = FIELDS.filter((field) => pose[field] !== written[field]);
	return patchMembers(bone.node, Object.fromEntries(changed.map((field) => [field, pose[field]])));
}

const FIELDS = ["rotation", "x", "y", "scaleX", "scaleY", "shearX", "shearY"] as const;
/** Less than this is the noise of the runtime's arithmetic. */
const UNCHANGED = 0.0001;

/** Replaces all of a bone's timelines in one animation. */
export function boneKeys(
	rig: Rig,
	animation: JsonNode,
	{ bone, pose: rest }: RestPose,
	track: readonly Point[],
): Put[] {
	const old = animation.member("bones")?.member(bone.name)?.members() ?? [];
	let last = rest;
	const poses = track.map(({ time, values }) => {
		last = localPoseOf(values, last);
		return { time, pose: last };
	});
	const timelines = Object.entries(TIMELINES).map(([name, valuesOf]) => {
		const points = poses.map(({ time, pose }) => ({ time, values: valuesOf(pose, rest) }));
		const wasKeyed = old.some((timeline) => timeline.name.startsWith(name));
		const value = sampledKeys(
			timelineKind(name, rig.version),
			points,
			wasKeyed ? undefined : valuesOf(rest, rest),
			rig,
		);
		return { path: ["bones", bone.name, name], value };
	});
	return [...old.map(({ name }) => ({ path: ["bones", bone.name, name], value: undefined })), ...timelines];
}

const TIMELINES: Readonly<Record<string, (pose: LocalPose, rest: LocalPose) => number[]>> = {
	rotate: (pose, rest) => [pose.rotation - rest.rotation],
	translate: (pose, rest) => [pose.x - rest.x, pose.y - rest.y],
	scale: (pose, rest) => [pose.scaleX / (rest.scaleX || 1), pose.scaleY / (rest.scaleY || 1)],
	shear: (pose, rest) => [pose.shearX - rest.shearX, pose.shearY - rest.shearY],
};

/**
 * The local values that put a bone where a probe saw it. Of the many that do, it gives those nearest to `near`, so that
 * neither whole turns nor mirroring come between two samples. Under a parent of no size, any will do.
 */
function localPoseOf(reading: readonly number[], near: LocalPose): LocalPose {
	const [world, parent] = [transformAt(reading, 0), transformAt(reading, 6)];
	const [x, y] = within(parent, world.x - parent.x, world.y - parent.y);
	// Only a bone that has flipped is mirrored anew, and then along the axis that spares it half a turn.
	const before = worldTransformOf({ ...near, scaleX: near.scaleX || 1, scaleY: near.scaleY || 1 }, parent);
	const flipsX = determinant(world) * determinant(before) < 0 && world.a * before.a + world.c * before.c < 0;
	const isMirroredX = near.scaleX < 0 !== flipsX;
	// The axes of a bone that inherits no scale depend on its rotation, so that must be known before the rest.
	const isUnscaled = /^noscale/i.test(near.inherit);
	const turn = isUnscaled ? axisOf(within(parent, world.a, world.c), near.rotation, isMirroredX).angle : 0;
	const frame = worldTransformOf({ ...near, rotation: turn, scaleX: 1, scaleY: 1, shearX: 0, shearY: 0 }, parent);
	const alongX = axisOf(within(frame, world.a, world.c), near.rotation + near.shearX - turn, isMirroredX);
	const rotation = isUnscaled ? turn : alongX.angle - near.shearX;
	const own = rotation - turn;
	const alongY = axisOf(
		within(frame, world.b, world.d),
		own + 90 + near.shearY,
		determinant(world) * determinant(frame) < 0 !== isMirroredX,
	);
	const [shearX, shearY] = [alongX.angle - own, alongY.angle - own - 90];
	const pose = { ...near, x, y, rotation, shearX, shearY, scaleX: alongX.scale, scaleY: alongY.scale };
	return FIELDS.every((field) => Number.isFinite(pose[field])) ? pose : near;
}

function transformAt(reading: readonly number[], start: number): WorldTransform {
	const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = reading.slice(start);
	return { a, b, c, d, x, y };
}

/** A world vector, along some axes. */
function within(axes: Axes, x: number, y: number): [number, number] {
	return [(x * axes.d - y * axes.b) / determinant(axes), (y * axes.a - x * axes.c) / determinant(axes)];
}

/** A vector as the angle nearest to `near` and a length, which is negative for a mirrored axis. */
function axisOf(
	[x, y]: readonly [number, number],
	near: number,
	isMirrored: boolean,
): { angle: number; scale: number } {
	const length = Math.hypot(x, y);
	if (length < 1e-9) return { angle: near, scale: 0 };
	const angle = (Math.atan2(y, x) * 180) / Math.PI + (isMirrored ? 180 : 0);
	return { angle: angle + Math.round((near - angle) / 360) * 360, scale: isMirrored ? -length : length };
}
