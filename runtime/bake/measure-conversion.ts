import { itemAt } from "../adapters/item-at";
import { askBoth, type DiffSide, type Pair } from "../diff/diff-side";
import { FrameComparer } from "../diff/frame-comparer";
import { framePairsOf } from "../diff/frame-pairs";
import { OutfitRota } from "../diff/outfit-rota";
import { chooseOutfits, type Outfit } from "../diff/outfits";
import { sampleTimes } from "../diff/sample-times";
import { poseCost } from "../playback/pose-cost";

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
	/** True when there were too many skins to play each animation in all of them. */
	readonly sparedSkins: boolean;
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
	const rota = new OutfitRota(
		rigs[0],
		new Map(rigs[0].animations.map(({ name }) => [name, outfits])),
		MOST_WORK_IN_ALL,
	);
	let largest: Pick<Measurement, "distance" | "part"> & Sighting = {
		distance: 0,
		part: null,
		animation: null,
		time: 0,
		skins: [],
	};
	const play = async (animation: string | null, worn: Iterable<Outfit>, times: readonly number[]): Promise<void> => {
		for (const skins of worn) {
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
	};
	await play(null, outfits, [0]);
	for (const { name, duration } of rigs[0].animations) {
		const timelines = await sides[0].poser.call("timelines", name);
		const keys = timelines.flatMap(({ keyTimes }) => keyTimes);
		const all = physics ? stepsIn(duration) : sampleTimes(keys);
		const times = evenlyFrom(all, Math.max(FEWEST_FRAMES, Math.floor(MOST_WORK / poseCost(rigs[0], keys.length))));
		if (times.length < all.length) thinned.push(name);
		await play(name, rota.outfitsFor(name, timelines), times);
	}
	return { ...largest, changes: [...changes.values()], thinned, sparedSkins: rota.hasSpared };
}

/** Every other step of the simulation, which has no pose of its own between them. */
const PHYSICS_SAMPLES_A_SECOND = 30;

/** For one animation in one outfit, in the units of `poseCost`. */
const MOST_WORK = 1_000_000;
const FEWEST_FRAMES = 16;
/** For all animations in all outfits. */
const MOST_WORK_IN_ALL = 2_000_000;

function evenlyFrom(times: readonly number[], most: number): readonly number[] {
	if (times.length <= most) return times;
	const stride = (times.length - 1) / (most - 1);
	return Array.from({ length: most }, (_, at) => itemAt(times, Math.round(at * stride)));
}

function stepsIn(duration: number): number[] {
	const count = Math.floor(duration * PHYSICS_SAMPLES_A_SECOND) + 1;
	return Array.from({ length: count }, (_, index) => index / PHYSICS_SAMPLES_A_SECOND);
}
