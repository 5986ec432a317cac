import { rounded } from "../../base/numbers";
import type { BoneChange } from "../../protocol/picture-intents";
import type { Axes } from "../../protocol/world-transform";
import { alongAxes, decimalsAlong, WORLD_AXES } from "./axes";

/** A drag in a bone's own terms. */
export interface LocalChange {
	readonly timeline: "translate" | "rotate" | "scale";
	readonly verb: string;
	/** One for each channel of that timeline. */
	readonly channels: readonly ChannelChange[];
}

export interface ChannelChange {
	/** Its field in the bone's setup. */
	readonly field: string;
	/** What the field, or a key, holds when nothing is written. */
	readonly neutral: number;
	/** Undefined when the drag leaves it as it is. */
	readonly apply: ((value: number) => number) | undefined;
}

/** Nothing when the axes that the change must pass through are squashed flat. */
export function localChange(change: BoneChange, bone: Axes, parent: Axes, inherit: string): LocalChange | undefined {
	if ("scale" in change) {
		const channels = [multiplied("scaleX", change.scale.x), multiplied("scaleY", change.scale.y)];
		return { timeline: "scale", verb: "Scale", channels };
	}
	if ("translate" in change) {
		// Whatever a bone inherits, its place is along its parent's axes.
		const [step, decimals] = [alongAxes(parent, change.translate), decimalsAlong(parent)];
		const channels = step && [added("x", step.x, decimals), added("y", step.y, decimals)];
		return channels && { timeline: "translate", verb: "Move", channels };
	}
	const turn = localTurn(bone, inheritedAxes(parent, inherit), change.rotate);
	return turn === undefined
		? undefined
		: { timeline: "rotate", verb: "Rotate", channels: [added("rotation", turn, 2)] };
}

const DEGREE = Math.PI / 180;
const SCALE_DECIMALS = 4;

function added(field: string, amount: number, decimals: number): ChannelChange {
	const apply = (value: number): number => rounded(value + amount, decimals);
	return { field, neutral: 0, apply: rounded(amount, decimals) === 0 ? undefined : apply };
}

function multiplied(field: string, factor: number): ChannelChange {
	return { field, neutral: 1, apply: factor === 1 ? undefined : (value) => rounded(value * factor, SCALE_DECIMALS) };
}

/** The axes that a bone's rotation is measured along, as far as they bend directions. */
function inheritedAxes(parent: Axes, inherit: string): Axes {
	const mode = inherit.toLowerCase();
	if (mode === "onlytranslation") return WORLD_AXES;
	if (mode !== "norotationorreflection") return parent;
	const { a, b, c, d } = parent;
	const squash = Math.abs(a * d - b * c) / (a * a + c * c);
	return { a, b: -c * squash, c, d: a * squash };
}

/** Under a parent that is stretched or mirrored, the bone must turn by another angle than it is seen to. */
function localTurn({ a, c }: Axes, inherited: Axes, degrees: number): number | undefined {
	const facing = (turn: number): number | undefined => {
		const angle = Math.atan2(c, a) + turn * DEGREE;
		const local = alongAxes(inherited, { x: Math.cos(angle), y: Math.sin(angle) });
		return local && Math.atan2(local.y, local.x) / DEGREE;
	};
	const [from, to] = [facing(0), facing(degrees)];
	if (from === undefined || to === undefined) return undefined;
	const roughly = degrees * Math.sign(inherited.a * inherited.d - inherited.b * inherited.c);
	return to - from + 360 * Math.round((roughly - (to - from)) / 360);
}
