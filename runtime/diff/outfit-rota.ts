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

	/**
	 * First the outfits whose turn it is, with the default skin alone and each skin that the `timelines` key.
	 * Then the others, for as long as the caller `needsMore`.
	 */
	*outfitsFor(
		animation: string,
		timelines: readonly TimelineDescription[],
		needsMore: () => boolean = () => false,
	): Generator<Outfit> {
		const outfits = this.#wanted.get(animation) ?? [];
		const keyed = new Set(timelines.map(({ attachment }) => attachment?.skin));
		const count = Math.ceil(outfits.length * this.#share);
		const first = this.#turn % outfits.length;
		this.#turn += count;
		const isDue = (skins: Outfit, index: number): boolean =>
			(index - first + outfits.length) % outfits.length < count ||
			skins.length === 0 ||
			skins.some((skin) => keyed.has(skin));
		yield* outfits.filter(isDue);
		for (const skins of outfits.filter((skins, index) => !isDue(skins, index))) {
			if (needsMore()) yield skins;
			else this.#hasSpared = true;
		}
	}
}

/** The note for when any outfit was spared. */
export const SPARED_SKINS =
	"To bound the work, animations were played in only some of the skins, so another may differ by more.";
