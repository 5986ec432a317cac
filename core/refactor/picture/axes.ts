import type { Vector } from "../../protocol/picture-intents";
import type { Axes } from "../../protocol/world-transform";

export const WORLD_AXES: Axes = { a: 1, b: 0, c: 0, d: 1 };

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
