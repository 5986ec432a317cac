import type { FrameBone } from "../../../runtime/frame";
import { type Point, toScreen, type Viewport } from "../../state/viewport";
import type { Pen } from "./pen";
import { dots, polygons } from "./shapes";

export function drawBones(pen: Pen, bones: readonly FrameBone[], color: string): void {
	const ends = bones.filter((bone) => bone.active).map((bone) => boneEnds(pen.viewport, bone));
	const blades = polygons(ends.map(([joint, tip]) => blade(joint, tip)));
	pen.fill(blades, color, 0.45);
	pen.stroke(blades, { color });
	const joints = ends.map(([joint]) => joint);
	pen.mark(dots(joints, 2.5), color);
}

/** A bone's joint and tip on screen. */
export function boneEnds(viewport: Viewport, { x, y, a, c, length }: FrameBone): [Point, Point] {
	return [toScreen(viewport, { x, y }), toScreen(viewport, { x: x + a * length, y: y + c * length })];
}

function blade(joint: Point, tip: Point): Point[] {
	const length = Math.hypot(tip.x - joint.x, tip.y - joint.y);
	if (length < 4) return [];
	const scale = Math.min(4, length / 6) / length;
	const x = (tip.x - joint.x) * scale;
	const y = (tip.y - joint.y) * scale;
	return [joint, { x: joint.x + x - y, y: joint.y + y + x }, tip, { x: joint.x + x + y, y: joint.y + y - x }];
}
