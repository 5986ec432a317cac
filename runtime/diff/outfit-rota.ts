import type { RigDescription, TimelineDescription } from "../description";
import { poseCost } from "../playback/pose-cost";
import type { Outfit } from "./outfits";
import { sampleTimes } from "./sample-times";

/**
 * Skins times animations can run into millions of frames. Past `mostWork`, in the units of `poseCost`, the animations
 * take turns with the outfits.
 */
export class OutfitRota {
	readonly #wanted: ReadonlyMap<string, readonly Outfit[]>;
	readonly #share: number;
	#turn = 0;
	#hasSpared = false;

	/** `wanted` has the outfits that each animation would be played in if work were free. */
	constructor(rig: RigDescription, wanted: ReadonlyMap<string, readonly Outfit[]>, mostWork: number) {
		const frames = rig.animations.reduce(
			(sum, { name, duration }) => sum + sampleTimes([duration]).length * (wanted.get(name)?.length ?? 0),
			0,
		);
		this.#wanted = wanted;
		this.#share = Math.min(1, mostWork / (frames * poseCost(rig, 0)));
	}

	/** Whether any animation has been spared an outfit so far. */
	get hasSpared(): boolean {
		return this.#hasSpared;
	}

	wants(animation: string): boolean {
		return Boolean(this.#wanted.get(animation)?.length);
	}

	/** An animation is always played in the default skin alone, and in each skin that its `timelines` key. */
	nextFor(animation: string, timelines: readonly TimelineDescription[]): { due: Outfit[]; spared: Outfit[] } {
		const outfits = this.#wanted.get(animation) ?? [];
		const keyed = new Set(timelines.map(({ attachment }) => attachment?.skin));
		const count = Math.ceil(outfits.length * this.#share);
		const first = this.#turn % outfits.length;
		this.#turn += count;
		const isDue = (skins: Outfit, index: number): boolean =>
			(index - first + outfits.length) % outfits.length < count ||
			skins.length === 0 ||
			skins.some((skin) => keyed.has(skin));
		const spared = outfits.filter((skins, index) => !isDue(skins, index));
		this.#hasSpared ||= spared.length > 0;
		return { due: outfits.filter(isDue), spared };
	}
}

/** The note for when any outfit was spared. */
export const SPARED_SKINS =
	"To bound the work, each animation was played in only some of the skins, so another may differ by more.";
