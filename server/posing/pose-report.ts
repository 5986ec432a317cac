import type { Frame } from "../../runtime";
import type { Pose } from "../library/public-types";

/** What `rigscope pose` prints. Scripts rely on it: add fields, and never change one. */
export function poseReport(frame: Frame, animation: string | null, time: number): Pose {
	return {
		version: 1,
		animation,
		time,
		bones: frame.bones.map(({ name, x, y, a, c }) => ({
			name,
			x: round(x),
			y: round(y),
			rotation: round((Math.atan2(c, a) * 180) / Math.PI),
		})),
		slots: frame.slots.map(({ name, attachment, region, color, vertices }) => ({
			name,
			attachment,
			region,
			color: color.map(round),
			vertices: Array.from(vertices, round),
		})),
	};
}

/** Drops the noise of float32 and of trigonometry. */
function round(value: number): number {
	return Math.round(value * 1e5) / 1e5;
}
