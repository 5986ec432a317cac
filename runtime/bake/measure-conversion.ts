import { itemAt } from "../adapters/item-at";
import type { RigDescription } from "../description";
import { askBoth, type DiffSide, type Pair } from "../diff/diff-side";
import { FrameComparer } from "../diff/frame-comparer";
import { framePairsOf } from "../diff/frame-pairs";
import { chooseOutfits } from "../diff/outfits";
import { sampleTimes } from "../diff/sample-times";
import { poseCost } from "./pose-cost";

/** Where something was seen. No animation is the setup pose. */
export interface Sighting {
	readonly animation: string | null;
	readonly time: number;
	readonly skins: readonly string[];
}

export interface Measurement extends Sighting {
	/** The farthest that a vertex or a bone is from where it was, in world units. */
	readonly distance: number;
	/** Whose move that is: `slot "cape"` or `bone "arm"`. Null when nothing moved. */
	readonly part: string | null;
	/** The first of each kind of difference that is no move, such as another colour. */
	readonly changes: readonly (Sighting & { readonly message: string })[];
	/** The animations that were too large to compare at all their times. */
	readonly thinned: readonly string[];
}

/**
 * Plays a rig and its conversion side by side, in every skin. Unlike a diff, it asks only what is seen, since nearly
 * every key may be written in another way.
 */
export async function measureConversion(sides: Pair<DiffSide>, physics: boolean): Promise<Measurement> {
	const rigs = await askBoth(sides, ({ poser }) => poser.call("describe"));
	const { outfits } = await chooseOutfits(sides, rigs);
	const framePairs = framePairsOf(sides, rigs);
	const comparer = new FrameComparer(0);
	const changes = new Map<string, Measurement["changes"][number]>();
	const thinned: string[] = [];
	let largest: Omit<Measurement, "changes" | "thinned"> = {
		distance: 0,
		part: null,
		animation: null,
		time: 0,
		skins: [],
	};
	for (const animation of [null, ...rigs[0].animations.map(({ name }) => name)]) {
		const { times, isThinned } = animation === null ? SETUP : await timesIn(animation, sides[0], rigs[0], physics);
		if (animation !== null && isThinned) thinned.push(animation);
		for (const skins of outfits) {
			for await (const { time, frames } of framePairs({ animation: animation ?? undefined, skins, physics }, times)) {
				const { move, boneMove, findings } = comparer.compare(frames);
				const sighting = { animation, time, skins };
				if (move && move.size > largest.distance) {
					largest = { ...sighting, distance: move.size, part: `slot "${move.slot}"` };
				}
				if (boneMove && boneMove.size > largest.distance) {
					largest = { ...sighting, distance: boneMove.size, part: `bone "${boneMove.name}"` };
				}
				for (const { kind, message } of findings) if (!changes.has(kind)) changes.set(kind, { ...sighting, message });
			}
		}
	}
	return { ...largest, changes: [...changes.values()], thinned };
}

/** Every other step of the simulation, which has no pose of its own between them. */
const PHYSICS_SAMPLES_A_SECOND = 30;

/** For one animation in one outfit, in the units of `poseCost`. */
const MOST_WORK = 1_000_000;
const FEWEST_FRAMES = 16;

interface Times {
	readonly times: readonly number[];
	readonly isThinned: boolean;
}

const SETUP: Times = { times: [0], isThinned: false };

async function timesIn(animation: string, { poser }: DiffSide, rig: RigDescription, physics: boolean): Promise<Times> {
	const keys = (await poser.call("timelines", animation)).flatMap(({ keyTimes }) => keyTimes);
	const all = physics ? stepsIn(await poser.call("duration", animation)) : sampleTimes(keys);
	const most = Math.max(FEWEST_FRAMES, Math.floor(MOST_WORK / poseCost(rig, keys.length)));
	if (all.length <= most) return { times: all, isThinned: false };
	const stride = (all.length - 1) / (most - 1);
	return { times: Array.from({ length: most }, (_, at) => itemAt(all, Math.round(at * stride))), isThinned: true };
}

function stepsIn(duration: number): number[] {
	const count = Math.floor(duration * PHYSICS_SAMPLES_A_SECOND) + 1;
	return Array.from({ length: count }, (_, index) => index / PHYSICS_SAMPLES_A_SECOND);
}
