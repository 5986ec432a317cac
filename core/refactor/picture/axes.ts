import { counted } from "../../base/wording";
import type { Refusal } from "../../protocol/intents";
import type { Vector } from "../../protocol/picture-intents";
import type { Axes } from "../../protocol/world-transform";
import type { Rig } from "../../rig/rig";

export const WORLD_AXES: Axes = { a: 1, b: 0, c: 0, d: 1 };

/** A pose goes by the index of each bone, so one of another rig would move the wrong ones. */
export function refuseOtherPose({ bones }: Rig, pose: readonly Axes[]): Refusal | undefined {
	if (pose.length === bones.all.length) return undefined;
	return { refusal: `The picture has ${counted(pose.length, "bone")}, and the text ${bones.all.length}.` };
}

/** The vector along these axes that is `world` in the world. Nothing when they are squashed flat. */
export function alongAxes(axes: Axes, world: Vector): Vector | undefined {
	const { a, b, c, d } = axes;
	const area = a * d - b * c;
	if (!(Math.abs(area) > LEAST_SCALE * Math.hypot(a, b, c, d))) return undefined;
	return { x: (d * world.x - b * world.y) / area, y: (a * world.y - c * world.x) / area };
}

/** How many decimals a length along these axes needs, to be right to about a hundredth of a unit in the world. */
export function decimalsAlong({ a, b, c, d }: Axes): number {
	return 2 + Math.max(0, Math.ceil(Math.log10(Math.hypot(a, b, c, d) / 2)));
}

/** Under this, a step on screen would take a leap in the bone's space, which shows as soon as the bone grows. */
const LEAST_SCALE = 0.001;
