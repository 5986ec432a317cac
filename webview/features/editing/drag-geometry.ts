import type { BoneChange, Vector } from "../../../core/protocol/picture-intents";
import type { FrameBone } from "../../../runtime/frame";
import { type Point, toScreen, type Viewport } from "../../state/viewport";

/** Two opposite corners, on screen. */
export type Box = readonly [Point, Point];

export type BoneGrip = "translate" | "rotate" | "scaleX" | "scaleY";

export const RING_RADIUS = 38;
export const REACH_PIXELS = 8;
const SCALE_GRIP_DISTANCE = 60;

export function between(from: Point, to: Point): Vector {
	return { x: to.x - from.x, y: to.y - from.y };
}

export function isInBox([one, other]: Box, { x, y }: Point): boolean {
	return (x - one.x) * (x - other.x) <= 0 && (y - one.y) * (y - other.y) <= 0;
}

/** The index of the nearest point within reach, or -1. */
export function nearestPoint(points: readonly Point[], at: Point): number {
	const distances = points.map((point) => lengthOf(between(point, at)));
	return distances.indexOf(Math.min(...distances.filter((distance) => distance <= REACH_PIXELS)));
}

/** Where a bone's grips are on screen. They keep their size at any zoom. */
export function gripsOf(viewport: Viewport, bone: FrameBone): Record<Exclude<BoneGrip, "rotate">, Point> {
	const joint = toScreen(viewport, bone);
	const along = (axis: Vector): Point => {
		const angle = angleOf(axis);
		return { x: joint.x + Math.cos(angle) * SCALE_GRIP_DISTANCE, y: joint.y - Math.sin(angle) * SCALE_GRIP_DISTANCE };
	};
	return { translate: joint, scaleX: along({ x: bone.a, y: bone.c }), scaleY: along({ x: bone.b, y: bone.d }) };
}

export function gripAt(viewport: Viewport, bone: FrameBone, at: Point): BoneGrip | undefined {
	const { translate, scaleX, scaleY } = gripsOf(viewport, bone);
	const grip = (["translate", "scaleX", "scaleY"] as const)[nearestPoint([translate, scaleX, scaleY], at)];
	return grip ?? (Math.abs(lengthOf(between(translate, at)) - RING_RADIUS) <= REACH_PIXELS ? "rotate" : undefined);
}

/**
 * Follows a drag from a world point, and gives the change that each later point asks for. A turn counts its laps.
 * With `even`, a scale is the same on both axes.
 */
export function boneDrag(bone: FrameBone, grip: BoneGrip, from: Point, even: boolean): (to: Point) => BoneChange {
	const start = between(bone, from);
	let turn = 0;
	return (to) => {
		const now = between(bone, to);
		if (grip === "translate") return { translate: between(from, to) };
		if (grip === "rotate") {
			const angle = ((angleOf(now) - angleOf(start)) * 180) / Math.PI;
			turn = angle + 360 * Math.round((turn - angle) / 360);
			return { rotate: turn };
		}
		const factor = (now.x * start.x + now.y * start.y) / lengthOf(start) ** 2;
		return { scale: { x: even || grip === "scaleX" ? factor : 1, y: even || grip === "scaleY" ? factor : 1 } };
	};
}

function lengthOf({ x, y }: Vector): number {
	return Math.hypot(x, y);
}

function angleOf({ x, y }: Vector): number {
	return Math.atan2(y, x);
}
